<#import "/review/words.ftl" as words>

<#-- Context: Diagram -->
<#macro diagram d>
```mermaid
flowchart LR
<#list d.boxes as box>
    t${box.number}${box.table.isFact?then("[[", "(")}"${box.mermaidLabel}"${box.table.isFact?then("]]", ")")}
</#list>
<#list d.arrows as arrow>
    t${arrow.from.number} --> t${arrow.to.number}
</#list>
```
</#macro>

<#-- Context: TableReview. `root` leads from the page to the output folder. -->
<#macro table t root>
<#local described = t.hasDescriptions>
<a id="${t.anchor}"></a>

### ${markdown(t.name)}

${t.kind?cap_first}.<#if t.description?has_content> ${markdown(t.description)}</#if>
<#if t.diagram??>

<@diagram t.diagram/>
</#if>

<#list words.facts(t) as fact>
<#if fact.lines?size == 1>
- **${fact.name}:** ${markdown(fact.lines[0])}
<#else>
- **${fact.name}:**
<#list fact.lines as line>
  - ${markdown(line)}
</#list>
</#if>
</#list>
<#list t.scripts>
- **Scripts:** <#items as script>[${markdown(script.path)}](${root}${script.path})<#sep>, </#items>
</#list>
<#list t.columns>

| Column | Type | On a change | Comes from |<#if described> Description |</#if>
|---|---|---|---|<#if described>---|</#if>
<#items as c>
| ${markdown(c.name)}<#list c.marks as mark> *(${markdown(mark)})*</#list> | ${c.type} | ${markdown(c.onChange)} | ${markdown(c.origin)} |<#if described> ${markdown(c.description)} |</#if>
</#items>
</#list>
<#list t.code as code>

${code.title}:

<#list code.lines as line>
    ${line}
</#list>
</#list>
</#macro>
