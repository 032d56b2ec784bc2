<#-- Context: Landing -->

<#macro create l>
CREATE TABLE ${l.table} (
<#list l.declarations as declaration>
    ${declaration},
</#list>
<#list l.envelope as e>
    ${e.name} ${e.type}<#if e?is_first> COLLATE DATABASE_DEFAULT NULL,   -- U: the row as it is; D: it is gone<#else> NULL,</#if>
</#list>
<#if l.hasBadKeys>
    _BadKey nvarchar(4000) COLLATE DATABASE_DEFAULT NULL,   -- a key that did not convert, as it was read
</#if>
    _Problem nvarchar(1000) COLLATE DATABASE_DEFAULT NULL,   -- why the row is bad
    _Source nvarchar(max) COLLATE DATABASE_DEFAULT NULL<#if !l.isInTransit>,</#if>   -- a bad row as it was read
<#if !l.isInTransit>
    _Row bigint IDENTITY(1, 1) NOT NULL
</#if>
);
</#macro>

<#macro insertInto l>
INSERT INTO ${l.isInTransit?then(dialect.fromElsewhere(l.table), l.table)}
      (${l.names},
       ${l.envelope?map(e -> e.name)?join(", ")}, <#if l.hasBadKeys>_BadKey, </#if>_Problem, _Source)
</#macro>

<#macro json selects>
(SELECT ${selects}
 FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES)</#macro>

<#-- The landed row n as JSON. -->
<#macro rowData l>
CAST(COALESCE(n._Source,
<@indent><@json l.json("n")/></@indent>) AS nvarchar(max))</#macro>

<#macro convert l>
CROSS APPLY (SELECT ${l.widened}) AS s
CROSS APPLY (SELECT ${l.conversions}) AS v
</#macro>

<#-- operation: the row that may be a delete, which has nothing to check -->
<#macro problem checks operation>
CROSS APPLY (SELECT CAST(CASE
<#if operation?has_content>
    WHEN ${operation}._Operation = 'D' THEN NULL
</#if>
<#list checks as check>
    WHEN ${check.condition}
        THEN ${check.reason}
</#list>
END AS nvarchar(1000)) AS _Problem) AS p<#rt>
</#macro>

<#--
  Converts and checks the rows of a SELECT, of which the body is the FROM clause onwards.
    fields    its select list
    envelope  an expression for each envelope column that the source fills
    inserts   false to return the rows, for the runner to copy
    filter    a condition on the converted row v
-->
<#macro land l fields envelope={} inserts=true filter="" recompiles=false>
<#if inserts>
-- r is the row as read, s the same with room to spare, v in the model's types, and p the reason if it is bad.
-- A cast that loses something is bad, and so is empty text that would become 0 or 1900-01-01.
<@insertInto l/>
</#if>
SELECT ${l.values},
       <#list l.envelope as e><#assign value = envelope[e.name]???then("r." + e.name, e.usual)>${inserts?then(value, "CAST(" + value + " AS " + e.type + ")")}, </#list><#if l.hasBadKeys>
       ${l.badKey},
       </#if>p._Problem,
       CASE WHEN p._Problem IS NOT NULL THEN
<@indent by=11><@json l.wholeJson/> END
</@indent>
FROM (
    SELECT ${fields}<#list l.envelope?filter(e -> envelope[e.name]??) as e>,
           ${envelope[e.name]} AS ${e.name}</#list>
<@indent><#nested></@indent>
) AS r
<@convert l/>
<@problem l.checks envelope["_Operation"]???then("r", "")/>
<#if filter?has_content>

WHERE ${filter}<#rt>
</#if>
<#if recompiles>

OPTION (RECOMPILE)<#rt>
</#if>
;
</#macro>

<#-- Moves rows that were converted in another database into the warehouse's code page. -->
<#macro arrive l from="#Arrived" filter="">
<@insertInto l/>
SELECT ${l.arrivalValues},
       <#list l.envelope as e>s.${e.name}, </#list><#rt>
<#if l.hasBadKeys>
${l.arrivalBadKey}, <#rt>
</#if>
<#if l.arrivalChecks?has_content>
COALESCE(s._Problem, p._Problem),
       CASE WHEN s._Problem IS NOT NULL THEN s._Source WHEN p._Problem IS NOT NULL THEN
<@indent by=11><@json l.json("s")/> END
</@indent>
FROM ${from} AS s
CROSS APPLY (SELECT ${l.arrivalConversions}) AS v
<@problem l.arrivalChecks "s"/>
<#else>
s._Problem, s._Source
FROM ${from} AS s<#rt>
</#if>
<#if filter?has_content>

WHERE ${filter}<#rt>
</#if>
;
</#macro>
