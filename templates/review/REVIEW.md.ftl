<#-- Context: Review -->
<#import "/review/markdown.ftl" as md>
<#import "/review/words.ftl" as words>
<!-- ${it.banner}. Change the model, not this file. -->

# Review of the warehouse ${markdown(settings.warehouse)}

${words.summary(it)} [review.html](review.html) is the same review for a browser.

<#if it.diagram??>
<@md.diagram it.diagram/>
<#else>
The model is too large for one diagram, so each table that refers to others has its own.
</#if>

## Load order

If a table fails, those that wait for it are skipped, and the rest load.

| | Table | Kind | Source | Waits for |
|--:|---|---|---|---|
<#list it.steps as step>
| ${step.number} | [${markdown(step.table.name)}](${step.page}#${step.table.anchor}) | ${step.table.kind} | ${markdown(step.table.source)} | ${markdown(step.after?join(", "))} |
</#list>

## Deploy and run

<#list words.steps(it) as step>
${step?counter}. ${step.what}
<#if step.how?has_content>

<#list step.how?split("[\\r\\n]", "r") as line>
       ${line}
</#list>
</#if>

</#list>
## Rights

| Who | Needs | Script |
|---|---|---|
<#list it.rights as right>
| ${markdown(right.who)} | ${markdown(right.needs?join(" "))} | [${markdown(right.script)}](${right.script}) |
</#list>

## Locks

<#list words.locks() as lock>
- ${lock}
</#list>
<#if it.isSmall>

## Tables
<#list it.tables as table>

<@md.table table ""/>
</#list>
</#if>

## Shared objects

${markdown(words.shared(it))}
<#list it.scripts.shared as group>

| ${group.title} (${group.scripts?size}) | Purpose |
|---|---|
<#list group.scripts as script>
| [${markdown(script.path)}](${script.path}) | ${markdown(script.purpose)} |
</#list>
</#list>
