<#-- Marks bad rows, and fails or sets them aside. Context: Screen -->
<#import "/common.ftl" as c>
<#import "/load/land.ftl" as landing>
<#import "/load/screen/rejects.ftl" as rejects>
<#import "/load/feed/source.ftl" as source>

<#macro markMissing s links>
UPDATE n
SET _Problem = ${prose("reference " + links?map(link -> link.reference.name)?join(" or ") + " names a member that is missing from " + links[0].dimension.table.id)}
FROM #Landed AS n
WHERE ${c.all([s.isThere("n"), "n._Problem IS NULL"])}
<#if s.resolvesWhileLanding>
  AND ${links[0].column.of("n")} IS NULL;
<#else>
  AND (<#list links as link>${link.isGiven("n")}
       AND NOT EXISTS (SELECT 1 FROM ${link.dimension.name} AS d WHERE ${link.matches("d", "n")})<#if link.isSelf>
       AND NOT EXISTS (SELECT 1 FROM #Landed AS d WHERE ${c.all([s.isThere("d"), "d._Problem IS NULL", link.isRow("d", "n")])})</#if><#sep>
    OR </#list>);
</#if>
</#macro>

<#macro missingMembers s>
<#local ownLinks = s.strictLinks?filter(link -> link.isSelf)>
<#list s.indirectLinks as link>
-- `by` must name one member.
UPDATE n
SET _Problem = ${prose("reference " + link.reference.name + " matches two current members of " + link.dimension.table.id + " by " + link.by?map(name -> name.text)?join(", "))}
FROM #Landed AS n
WHERE ${c.all([s.isThere("n"), "n._Problem IS NULL"])}
  AND ${link.isAmbiguous("n")};

</#list>
<#list s.strictLinks?filter(link -> !link.isSelf) as link>
-- `missing: fail`
<@markMissing s, [link]/>

</#list>
<#if ownLinks?has_content>
-- `missing: fail`. A bad row brings no member, so the rows that refer to it are bad in turn.
WHILE <#if s.quarantines || s.isOrdered>EXISTS (SELECT 1 FROM #Landed WHERE _Problem IS NULL)<#else>NOT EXISTS (SELECT 1 FROM #Landed WHERE _Problem IS NOT NULL)</#if>
BEGIN
<@indent><@markMissing s ownLinks/></@indent>
    IF @@ROWCOUNT = 0 BREAK;
END;

</#if>
</#macro>

<#macro badRows s status="'open'">
-- ${s.quarantines?then("Bad rows go to the Reject table.", "A bad row fails the load.")}
IF EXISTS (SELECT 1 FROM #Landed WHERE _Problem IS NOT NULL)
BEGIN
<@indent>
SELECT ${s.keyText} AS BusinessKey,
       n._Problem AS Reason,
<#if s.isOrdered>
<#local isNews = s.keepsDeleted?then(" AND l._Operation = 'U'", "")>
<#local later = "EXISTS (SELECT 1 FROM #Landed AS l WHERE l._Sequence > n._Sequence AND ">
<#local sameKey = s.identity.same("l", "n"), sameBadKey = rejects.sharesBadKey(s, "l", "n." + s.landing.badKeyColumn)>
       CASE WHEN ${later}${sameKey}${isNews})<#if s.landing.hasBadKeys>
              OR ${later}${sameBadKey}
                         AND ${rejects.replacesBadKey(s, "l")})</#if><#if s.isCaptured && !s.keepsDeleted>
              OR @IsFull = 1 AND n._Sequence < ${source.present}</#if>
            THEN 'superseded' ELSE 'open' END AS Status,
       CASE WHEN <#if s.carriesRejects>n._Sequence = 0 THEN 2   -- a retried reject fails no load
            WHEN </#if>${later}${sameKey})<#if s.landing.hasBadKeys>
              OR ${later}${sameBadKey})</#if><#if s.isCaptured>
              OR @IsFull = 1 AND n._Sequence < ${source.present}</#if>
            THEN 1 ELSE 0 END AS IsPast,
<#else>
       ${status} AS Status, 0 AS IsPast,
</#if>
<@indent by=7><@landing.rowData s.landing/> AS RowData
</@indent>
INTO #Bad
FROM #Landed AS n
WHERE n._Problem IS NOT NULL;

EXEC ${etl}.[HandleBadRows] @LoadId, @TableName, @Quarantine = ${s.quarantines?then(1, 0)}, @Rejected = @Rejected OUTPUT<#if s.isOrdered>, @IsFull = @IsFull</#if>;
</@indent>
END;
</#macro>
