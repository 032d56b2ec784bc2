<#-- Context: TableLoad -->
<#import "/load/journal.ftl" as journal>

<#-- Makes each stored hash that of its row's columns. -->
<#macro mend load isKept=false>
<#local head = "UPDATE o\nSET " + load.target.rowHash + " = h._Hash">
<#if isKept>
<@journal.change load.target.name "o" head><@stale load/></@journal.change>
<#else>
${head}
<@end><@stale load/></@end>
</#if>
</#macro>

<#macro stale load>
FROM ${load.target.name} AS o
CROSS APPLY (SELECT ${load.shape.hash("o")} AS _Hash) AS h
WHERE ${load.hashedRows}
</#macro>
