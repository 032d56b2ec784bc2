<#-- Context: TableLoad -->
<#import "/common.ftl" as c>
<#assign t = it.target>
<@c.module kind="VIEW" name=it.currentView about=t.isPeriodic?then("The latest period of ", "The current rows of ") + t.name.plain + ".">
AS
SELECT ${it.storedColumns}
FROM ${t.name} AS o<#if !t.isFact>   -- Starsmith replaces this view</#if>
<#if t.isPeriodic>
WHERE ${t.periodKey.of("o")} = (SELECT MAX(${t.periodKey}) FROM ${t.name});
<#else>
WHERE ${c.all(t.isShown("o"))};
</#if>
</@c.module>
