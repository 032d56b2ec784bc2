<#-- Plain text that the Markdown and the HTML share. Context: Review -->

<#function summary r>
<#local facts = r.factCount, dimensions = r.tables?size - facts - r.stagingCount>
<#local staging = (r.stagingCount == 0)?then("", ", with ${r.stagingCount} staging table${(r.stagingCount == 1)?then('', 's')}")>
<#return "${dimensions} dimension${(dimensions == 1)?then('', 's')} and ${facts} fact${(facts == 1)?then('', 's')}${staging}, for ${r.engine}. Model ${r.modelHash[0..11]}.">
</#function>

<#function steps r>
<#return [
    {"what": "In each source's database, run its script from sources/. It turns on any change feed, and makes a role that may read the source.", "how": ""}]
    + r.environments?has_content?then([{"what": "Bind the warehouse to the source databases of one environment: " + r.environments?join(", ") + ". The runner takes --env instead.", "how": "sqlcmd -S SERVER -d DATABASE -b -f 65001 -i environments/NAME.sql"}], []) + [
    {"what": "Install everything in one transaction. It may be run again, and refuses a warehouse of another model. With the Go sqlcmd, leave out -f 65001.", "how": "sqlcmd -S SERVER -d DATABASE -b -f 65001 -i deploy.sql"},
    {"what": "Create the roles, then add users to them.", "how": "sqlcmd -S SERVER -d DATABASE -b -f 65001 -i grants.sql"},
    {"what": "Load from a job step." + r.hasAgentJob?then(" agent-job.sql creates a nightly job.", "") + r.hasRemoteSources?then(" Only the runner can load the sources on other servers.", ""), "how": "EXEC ${etl}.LoadAll;"},
    {"what": "Or deploy and load with the runner, which needs a JDK 17.", "how": "java -cp lib/starsmith-runner.jar ${r.runner} --url \"jdbc:sqlserver://SERVER;databaseName=DATABASE\""},
    {"what": "See how the loads stand, and check the rows.", "how": "EXEC ${etl}.Status; EXEC ${etl}.Audit;"}]>
</#function>

<#function locks>
<#return [
    "A run or a deployment holds one application lock on the warehouse. A second one waits, and is then refused.",
    "A load reads its source first, then writes in one transaction, unless its table says that a first load commits in parts. The rows that it writes stay locked until it commits, and a large change can escalate to the table. With READ_COMMITTED_SNAPSHOT, readers do not wait.",
    "Before a load writes to another table, it takes an application lock named after that table. Each table below lists those.",
    "Sources are read at the connection's isolation level, with no NOLOCK."]>
</#function>

<#function shared r>
<#return "deploy.sql also creates these, in the schema ${r.control}. Every load keeps its log, position and rejects in the control tables.">
</#function>

<#function facts t>
<#return [
    {"name": "Changes", "lines": t.changes},
    {"name": "Reads", "lines": t.reads},
    {"name": "Writes", "lines": t.writes},
    {"name": "Locks", "lines": t.locks},
    {"name": "Bad rows", "lines": t.badRows?has_content?then([t.badRows], [])},
    {"name": "Personal", "lines": t.personal?has_content?then([t.personal?join(", ") + ": erasing a member clears these"], [])},
    {"name": "Storage", "lines": t.storage},
    {"name": "Indexes", "lines": t.indexes},
    {"name": "Foreign keys", "lines": t.foreignKeys}]?filter(fact -> fact.lines?has_content)>
</#function>
