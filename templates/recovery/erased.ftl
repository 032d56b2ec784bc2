<#-- Finds erased members, and clears what is personal. Context: Erasure -->
<#import "/common.ftl" as c>
<#import "/load/land.ftl" as landing>

<#-- The keys in the BusinessKey of some rows p0, in the model's types. The body is those rows. -->
<#macro keys e condition="">
(SELECT ${e.parsedParts.selects}
 FROM <#nested> AS p0
<#list e.key.fields as part>
<#local rest = part?is_first?then("p0.BusinessKey", "p" + part?index + "._Source")>
<#if part?has_next>
<#local end = "CHARINDEX(N' | ', " + rest + " + N' | ')">
 CROSS APPLY (SELECT LEFT(${rest}, ${end} - 1) AS _Key${part?counter},
                     SUBSTRING(${rest}, ${end} + 3, 4000) AS _Source) AS p${part?counter}
<#else>
 CROSS APPLY (SELECT ${rest} AS _Key${part?counter}) AS p${part?counter}<#if condition?has_content>
 WHERE ${condition}</#if>)<#rt>
</#if>
</#list>
</#macro>

<#macro members e also="">
<@keys e "p0.TableName = @TableName" + c.also(also)>${etl}.[Erasure]</@keys><#rt>
</#macro>

<#macro json e>
CAST(
<@indent by=8><@landing.json e.json/> AS nvarchar(max))</@indent><#rt>
</#macro>

<#-- The step of a load that comes before anything is compared or kept. -->
<#macro mask e>
<#local l = e.extract.landing>
-- An erased member's personal values go no further.
<@c.block "EXISTS (SELECT 1 FROM " + etl + ".[Erasure] WHERE TableName = @TableName)">
SELECT * INTO #Erased
FROM <@inline><@members e/></@inline> AS e;
UPDATE n SET ${e.landed.sets}
FROM #Landed AS n WHERE EXISTS (SELECT 1 FROM #Erased AS e WHERE ${e.key.same("e", "n")});
<#if l.isChecked>

-- Nor do they make a row bad, or stay in one that is bad for another reason.
UPDATE n
SET _Problem = CASE
        WHEN NOT (${e.blamesPersonal}) THEN n._Problem
<#list e.otherChecks as check>
        WHEN ${check.condition}
            THEN ${check.reason}
</#list>
    END,
    _Source = <@json e/><#nt>
FROM #Landed AS n
CROSS APPLY ${e.opened("n._Source")} AS j
WHERE n._Source IS NOT NULL AND EXISTS (SELECT 1 FROM #Erased AS e WHERE ${e.key.same("e", "n")});
UPDATE #Landed SET _Source = NULL WHERE _Problem IS NULL AND _Source IS NOT NULL;
</#if>
</@c.block>
</#macro>
