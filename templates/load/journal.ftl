<#--
  What a load keeps so that it can be undone. Each macro takes a table's name, and keeps nothing
  if the table has no journal. Context: anything that has `journals`
-->
<#import "/common.ftl" as c>

<#-- Keeps rows that are about to change. The body is the FROM clause onwards, without a semicolon. -->
<#macro rows table alias>
<#if it.journals.of(table)??>
<#local j = it.journals.of(table)>
<@end>
INSERT INTO ${j.name} SELECT @LoadId, 'R', ${j.row(alias).values?replace("\n", " ")}
<#nested>
</@end>
</#if>
</#macro>

<#--
  An UPDATE or DELETE that keeps the rows which it changes. The body is its FROM clause onwards.
    head     the statement up to there
    closes   it only closes versions, of which little need be kept
-->
<#macro change table alias head closes=false>
<#local j = it.journals.of(table)!"", keeps = it.journals.of(table)??, kind = closes?then("'C'", "'R'")>
<#if keeps>
<#local from = dialect.hasOutputClause?then("deleted", alias), row = closes?then(j.closed(from), j.row(from))>
<#local into = j.name + closes?then(" (_ByLoad, _Operation, " + row.names?replace("\n", " ") + ")", "")>
</#if>
<#if keeps && !dialect.hasOutputClause>
<@end>
INSERT INTO ${into}
SELECT @LoadId, ${kind}, ${row.values}
<#nested>
</@end>
</#if>
<@end>
${head}
<#if keeps && dialect.hasOutputClause>
OUTPUT ${("@LoadId, " + kind + ", " + row.values)?replace("\n", " ")}<#if closes>
INTO ${into}<#else> INTO ${into}</#if>
</#if>
<#nested>
</@end>
</#macro>

<#-- Such a change under a condition. Without an OUTPUT clause it is two statements. -->
<#macro when condition>
<#if settings.keepsUndo && !dialect.hasOutputClause><@c.block condition><#nested></@c.block><#else><@c.when condition><#nested></@c.when></#if>
</#macro>

<#-- An upsert of a work table. Context: Upsert -->
<#macro upsert u>
<#if !u.update.isEmpty>
<@rows u.table "o">
FROM ${u.table} AS o INNER JOIN ${u.rows} AS n ON ${u.matches}
WHERE ${u.updatesIf}
</@rows>
</#if>
<@c.upsert u/>
<@inserted u.table "@@ROWCOUNT > 0" u.rows + " AS n"/>
</#macro>

<#-- Notes the lowest key of the new rows n, so that an undo need not scan the table for them. -->
<#macro inserted table condition newRows>
<#if it.journals.of(table)??>
<#local j = it.journals.of(table), column = j.leading>
IF ${condition}   -- an undo looks for new rows from this key on
    INSERT INTO ${j.name} (_ByLoad, _Operation, ${column})
<#if j.leadsByPeriod>
    VALUES (@LoadId, 'L', @PeriodKey);
<#else>
    SELECT TOP (1) @LoadId, 'L', ${column} FROM ${newRows} ORDER BY ${column};
</#if>
</#if>
</#macro>

<#-- Keeps the rejects r of this table that meet a condition. -->
<#macro rejects condition>
<#if settings.keepsUndo>
INSERT INTO ${etl}.[UndoReject] (LoadId, RejectId, Status, Reason, BusinessKey)
SELECT @LoadId, r.RejectId, r.Status, r.Reason, r.BusinessKey
FROM ${etl}.[Reject] AS r WHERE r.TableName = @TableName AND ${condition};
</#if>
</#macro>
