<#-- What keeps stored references right as members come and versions open. Context: TableLoad -->
<#import "/common.ftl" as c>
<#import "/load/journal.ftl" as journal>
<#import "/load/resolve.ftl" as resolve>
<#import "/load/waiting.ftl" as waiting>

<#macro before load>
<#if load.shape.waiting??>
DECLARE @Repointed bigint = 0;
<@waiting.repoint load load.shape.waiting.links/>
<@waiting.noteFixed load/>
</#if>
</#macro>

<#macro after load>
<#if load.shape.waiting??>

<@waiting.remember load/>
<#local own = load.shape.waiting.links?filter(link -> link.isSelf)>
<#list own?filter(link -> link.by?has_content && !link.isFixed) as link><@waiting.lookAgain load link/></#list>
<#if own?has_content><@waiting.repoint load own/></#if>
SET @Updated += @Repointed;
</#if>
<#if !load.target.isFact><@followAll load/></#if>
</#macro>

<#macro followAll load>
<#local t = load.target, own = load.shape.links?filter(link -> link.follows), cascading = own?filter(link -> link.reference.cascades)>
<#local hasWritten = "@Inserted + @Updated + @Versioned + @Deleted > 0 OR @Resync = 1">
<#if cascading?has_content>

<@cascade load cascading/>
</#if>
<#list own as link>

<@follow link, (link.reference.cascades || link.dimension.isExternal || load.apply.restates)?then("", hasWritten)/>
</#list>
<#list load.referrers?filter(link -> link.follows && !link.isSelf && !link.reference.cascades) as link>

<@follow link, load.apply.restates?then("", "@Versioned + @Deleted > 0") true/>
</#list>
</#macro>

<#-- Points each row of a dimension at the right version of the member that it refers to. -->
<#macro follow link condition locks=false>
<#local d = link.dimension, f = link.owner, isLatest = !f.isVersioned || link.reference.scd.number == 1>
${comment(link.reference.name + ": each row of " + f.table.id + " points at the version " + isLatest?then("that is current.", "of its own last instant."))}
<@c.block condition>
<#if locks>
EXEC ${etl}.[LockTable] ${argument(f.table.id)};
</#if>
<@journal.change f.name "f" resolve.moveTo(link)>
FROM ${f.name} AS f
INNER JOIN ${d.name} AS was ON ${d.surrogate.of("was")} = ${link.column.of("f")} AND ${d.isNotUnknown("was")}
INNER JOIN ${d.name} AS v
    ON ${d.rowsOf("v", "was") + "\nAND " + link.isFollowed("v", "f")}
WHERE ${d.surrogate.of("v")} <> ${link.column.of("f")}<#if f.table.isAdopted && !isLatest>
  AND (${f.isCurrent("f")} OR ${f.updatedLoadId.of("f")} IS NOT NULL)</#if>
</@journal.change>
</@c.block>
</#macro>

<#macro cascade load links>
<#local t = load.target, version = load.dimension.cutVersion>
-- `cascade`: a version is cut in two where the member that it points at has begun another.
CREATE TABLE #Cuts (_Stored bigint NOT NULL, _From datetime2 NOT NULL, _To datetime2 NOT NULL, _Last int NOT NULL);
DECLARE @FirstCut datetime2;
<#if links?filter(link -> link.dimension.table.isEffectiveDated)?has_content>
DECLARE @LastLoadId bigint = (SELECT LastLoadId FROM ${etl}.[TableState] WHERE TableName = @TableName);
</#if>
WHILE 1 = 1
BEGIN
<@indent>
DELETE FROM #Cuts;
INSERT INTO #Cuts (_Stored, _From, _To, _Last)
SELECT ${t.surrogate.of("o")}, MIN(v._From), ${t.validTo.of("o")}, MAX(CASE WHEN ${t.isCurrent("o")} THEN 1 ELSE 0 END)
FROM ${t.name} AS o
INNER JOIN (
<#list links as link>
<#local d = link.dimension>
    SELECT ${t.surrogate.of("f")} AS _Stored, ${d.validFrom.of("v")} AS _From
    FROM ${t.name} AS f
    INNER JOIN ${d.name} AS was ON ${d.surrogate.of("was")} = ${link.column.of("f")} AND ${d.isNotUnknown("was")}
    INNER JOIN ${d.name} AS v ON ${d.rowsOf("v", "was")}
    WHERE ${d.validFrom.of("v")} > ${d.validFrom.of("was")} AND (${t.isCurrent("f")} OR ${t.updatedLoadId.of("f")} = @LoadId)
       OR ${t.createdLoadId.of("f")} = @LoadId
<#if d.table.isEffectiveDated>
       OR ${d.updatedLoadId.of("v")} > @LastLoadId   -- a late row can begin a version at any time
</#if>
<#sep>
    UNION ALL
</#sep>
</#list>
) AS v ON v._Stored = ${t.surrogate.of("o")} AND v._From > ${t.validFrom.of("o")} AND v._From < ${t.validTo.of("o")}
WHERE ${t.deleted("o")} = 0
  AND CASE WHEN ${t.createdLoadId.of("o")} = @LoadId AND ${t.validFrom.of("o")} = '0001-01-01' THEN 1 ELSE 0 END = 0
GROUP BY ${t.surrogate.of("o")}, ${t.validTo.of("o")};
SET @FirstCut = (SELECT MIN(_From) FROM #Cuts);
IF @FirstCut IS NULL BREAK;

<@journal.change t.name "o" "UPDATE o SET ${t.validTo} = v._From${t.flagged(0)}, ${t.updatedLoadId} = @LoadId">
FROM ${t.name} AS o INNER JOIN #Cuts AS v ON v._Stored = ${t.surrogate.of("o")}
</@journal.change>
INSERT INTO ${t.name}
      (${version.names})
SELECT ${version.values}
FROM ${t.name} AS o INNER JOIN #Cuts AS v ON v._Stored = ${t.surrogate.of("o")};
SET @Versioned += ROWCOUNT_BIG();
<@resolve.repoint load.timedReferrers "#Cuts" "@FirstCut"/>
</@indent>
END;
</#macro>
