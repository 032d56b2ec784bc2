<#-- Converts and checks each row as it lands. Context: Landing, or the Extract that owns it -->

<#macro create l declarations="">
CREATE TABLE ${l.table} (
    ${declarations?has_content?then(declarations, list(l.declarations))});
</#macro>

<#macro insertInto l>
INSERT INTO ${l.isInTransit?then(dialect.fromElsewhere(l.table), l.table)}
      (${l.columns})
</#macro>

<#macro json selects>
(SELECT ${selects}
 FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES)</#macro>

<#-- The landed row n as JSON. -->
<#macro rowData l hasSource=true>
CAST(<#if hasSource>COALESCE(n._Source,</#if>
<@indent><@json l.landedJson("n")/></@indent><#if hasSource>)</#if> AS nvarchar(max))</#macro>

<#macro convert l>
<#if !l.steps.isEmpty && l.guesses && dialect.evaluatesEagerly>
OUTER APPLY (SELECT ${l.steps.selects}
             WHERE ${l.needsSteps}) AS s
<#elseif !l.steps.isEmpty>
CROSS APPLY (SELECT ${l.steps.selects}) AS s
</#if>
<#if !l.values.isEmpty>
CROSS APPLY (SELECT ${l.values.selects}) AS v
</#if>
</#macro>

<#-- mayBeDelete: the row r may be a delete, which has nothing to check -->
<#macro problem l mayBeDelete>
CROSS APPLY (SELECT CAST(CASE
<#if mayBeDelete>
    WHEN r._Operation = 'D' THEN NULL
</#if>
<#list l.checks as check>
<#if (check.condition?length + check.reason?length < 80)>
    WHEN ${check.condition} THEN ${check.reason}
<#else>
    WHEN ${check.condition}
        THEN ${check.reason}
</#if>
</#list>
    END AS nvarchar(1000)) AS _Problem) AS p
</#macro>

<#function typed l e value>
<#return l.isInTransit?then("CAST(" + value + " AS " + e.type + ")", value) + " AS " + e.name>
</#function>

<#--
  A SELECT of converted and checked rows, of which the body is the FROM clause onwards.
    read      the source's select list
    envelope  an expression for each envelope column that the source fills
    leaves    the envelope columns that the caller fills itself
    asRead    the row as JSON, where it has been read before
-->
<#macro select l read envelope={} leaves=[] asRead="">
<#local columns = l.envelope?filter(e -> !leaves?seq_contains(e.name))>
<#if l.isChecked>
SELECT ${l.landed}<#list columns>,
       <#items as e>${typed(l, e, envelope[e.name]???then("r." + e.name, e.usual))}<#sep>, </#items></#list><#if l.hasBadKeys>,
       ${l.badKey} AS ${l.badKeyColumn}</#if>, p._Problem,
       CASE WHEN p._Problem IS NOT NULL THEN
<@indent by=11><#if asRead?has_content>r._Source<#else><@json l.sourceJson/></#if> END AS _Source
</@indent>
FROM (
    SELECT ${read.selects}<#list columns?filter(e -> envelope[e.name]??) as e>,
           ${envelope[e.name]} AS ${e.name}</#list><#if asRead?has_content>, ${asRead} AS _Source</#if>
<@indent><#nested></@indent>
) AS r
<@convert l/>
<@problem l envelope["_Operation"]??/>
<#else>
SELECT ${l.converted(read)}<#list columns as e>,
       ${typed(l, e, envelope[e.name]!e.usual)}</#list><#if l.hasBadKeys>, CAST(NULL AS nvarchar(4000)) AS ${l.badKeyColumn}</#if>
<#nested>
</#if>
</#macro>

<#macro legend l>
<#if l.isChecked>
-- r is the row as it was read, v the same in the model's types, and p the reason if it is bad.
<#if l.guesses>
-- The source's types are not locked. @Fits says that the check before this load found no value to convert.
</#if>
</#if>
</#macro>

<#-- Moves rows that were converted in another database into the warehouse's code page. -->
<#macro arrive x>
<#local l = x.arrived, wasChecked = x.arrival.isChecked, rest = x.landing.envelope?map(e -> "r." + e.name)>
<@insertInto x.landing/>
SELECT ${l.landed}<#list rest>, <#items as column>${column}<#sep>, </#items></#list><#if l.hasBadKeys>,
       <#if l.values.isEmpty>r.${l.badKeyColumn}<#else>COALESCE(r.${l.badKeyColumn} COLLATE DATABASE_DEFAULT, ${l.badKey})</#if></#if><#if l.isChecked>,
       <#if wasChecked>COALESCE(r._Problem, p._Problem)<#else>p._Problem</#if>,
       CASE <#if wasChecked>WHEN r._Problem IS NOT NULL THEN r._Source </#if>WHEN p._Problem IS NOT NULL THEN
<@indent by=11><@json l.sourceJson/> END</@indent><#elseif wasChecked>, r._Problem, r._Source</#if>
<@end>
FROM #Arrived AS r
<#if l.isChecked>
<@convert l/>
<@problem l x.landing.hasOperation/>
</#if>
</@end>
</#macro>
