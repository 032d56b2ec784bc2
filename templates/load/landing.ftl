<#-- Context: Landing -->

<#macro create l>
CREATE TABLE ${l.table} (
<#list l.declarations as declaration>
    ${declaration},
</#list>
<#list l.envelope as e>
    ${e.name} ${e.type}<#if e?is_first> COLLATE DATABASE_DEFAULT NULL,   -- U: the row as it is; D: it is gone<#else> NULL,</#if>
</#list>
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
       ${l.envelope?map(e -> e.name)?join(", ")}, _Problem, _Source)
</#macro>

<#macro json l alias>
(SELECT ${l.json(alias)}
 FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES)</#macro>

<#-- The landed row n as JSON. -->
<#macro rowData l>
CAST(COALESCE(n._Source,
<@indent><@json l "n"/></@indent>) AS nvarchar(max))</#macro>

<#macro problem checks skipsDeletes>
CROSS APPLY (SELECT CAST(CASE
<#if skipsDeletes>
    WHEN s._Operation = 'D' THEN NULL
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
    filter    a condition on the row s
-->
<#macro land l fields envelope={} inserts=true filter="" recompiles=false>
<#if inserts>
-- s is the row as read, v the same in the types of the model, and p the reason if it is bad.
-- A cast that loses something is bad, and so is empty text that would become 0 or 1900-01-01.
<@insertInto l/>
</#if>
SELECT ${l.values},
       <#list l.envelope as e><#assign value = envelope[e.name]???then("s." + e.name, e.usual)>${inserts?then(value, "CAST(" + value + " AS " + e.type + ")")}, </#list>p._Problem,
       CASE WHEN p._Problem IS NOT NULL THEN
<@indent by=11><@json l "s"/> END
</@indent>
FROM (
    SELECT ${fields}<#list l.envelope?filter(e -> envelope[e.name]??) as e>,
           ${envelope[e.name]} AS ${e.name}</#list>
<@indent><#nested></@indent>
) AS s
CROSS APPLY (SELECT ${l.conversions}) AS v
<@problem l.checks envelope["_Operation"]??/>
<#if filter?has_content>

WHERE ${filter}<#rt>
</#if>
<#if recompiles>

OPTION (RECOMPILE)<#rt>
</#if>
;
</#macro>

<#-- Moves rows that were converted in another database into the warehouse's code page. -->
<#macro arrive l>
<@insertInto l/>
SELECT ${l.arrivalValues},
       <#list l.envelope as e>s.${e.name}, </#list><#rt>
<#if l.arrivalChecks?has_content>
COALESCE(s._Problem, p._Problem),
       CASE WHEN s._Problem IS NOT NULL THEN s._Source WHEN p._Problem IS NOT NULL THEN
<@indent by=11><@json l "s"/> END
</@indent>
FROM #Arrived AS s
CROSS APPLY (SELECT ${l.arrivalConversions}) AS v
<@problem l.arrivalChecks true/>
;
<#else>
s._Problem, s._Source
FROM #Arrived AS s;
</#if>
</#macro>
