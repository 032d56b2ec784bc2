<#-- Context: TableLoad, and its SourceRows -->
<#import "/common.ftl" as c>
<#import "/load/journal.ftl" as journal>

<#-- Fails if a total would overflow. The body is the FROM clause of the groups and their rows r. -->
<#macro requireRoom load group>
<#list load.sourceRows.overflows>
DECLARE @Overflow nvarchar(max) = (
    SELECT TOP (1) CONCAT(@TableName, N': at the grain ', ${load.screen.key.text("g")}, N', ', g._Problem, N'. Widen the column.')
    FROM (SELECT ${load.target.keyOf(group)},
                 CASE <#items as check>WHEN ${check.condition} THEN ${check.reason}
                      </#items>END AS _Problem
          <#nested><#nt>
          GROUP BY ${load.target.keyOf(group)}) AS g
    WHERE g._Problem IS NOT NULL);
IF @Overflow IS NOT NULL EXEC ${etl}.[Fail] ${errors.BAD_ROWS}, @Overflow;

</#list>
</#macro>

<#macro update load>
<#local r = load.sourceRows, t = load.target, id = load.screen.identity>
<#if r.isRemembered>
<#if t.isPeriodic && load.screen.keepsGoneRows>
-- A row that has gone counts only in the periods that saw it.
<@journal.when "NOT EXISTS (SELECT 1 FROM ${t.name} AS o WHERE ${t.isCurrent('o')})">
<@journal.change r.table "o" "DELETE o">FROM ${r.table} AS o
</@journal.change>
</@journal.when>

</#if>
-- The keys that changed source rows leave or enter.
SELECT ${t.keyOf("o")}
INTO #Groups
FROM ${r.table} AS o
INNER JOIN #Landed AS n ON ${id.same("n", "o")}
UNION
SELECT ${t.keyOf("n")} FROM #Landed AS n WHERE ${t.key[0].of("n")} IS NOT NULL;
<#if r.isAggregated>
IF @Resync = 1 OR NOT EXISTS (SELECT 1 FROM ${t.name})
    INSERT INTO #Groups (${load.screen.key.names})
    SELECT DISTINCT ${t.keyOf("o")} FROM ${r.table} AS o WHERE NOT EXISTS (SELECT 1 FROM #Groups AS g WHERE ${t.sameKey("g", "o")});
</#if>

<@journal.change r.table "o" "DELETE o">
FROM ${r.table} AS o INNER JOIN #Landed AS n ON ${id.same("n", "o")} WHERE n._Operation = 'D'
</@journal.change>
<#if !r.isAggregated>

-- A key has one source row, so any other that is remembered for it has left the source.
<@journal.change r.table "o" "DELETE o">
FROM ${r.table} AS o INNER JOIN #Landed AS n ON ${t.sameKey("n", "o")}
WHERE NOT (${id.isKnown("n")}) OR n._Operation = 'U' AND NOT (${id.same("n", "o")})
</@journal.change>
</#if>

<@journal.upsert r.upsert/>

<#if load.screen.keepsGoneRows>
-- A row that the source no longer holds still counts in the totals.
<@journal.change r.table "o" "UPDATE o SET _IsGone = 1">
FROM ${r.table} AS o WHERE o._IsGone IS NULL AND EXISTS (SELECT 1 FROM #Gone AS n WHERE ${id.same("n", "o")})
</@journal.change>
<#if r.maySplit>

-- It has no say in the other columns. It takes those of a row that is still there, or else of the latest.
<@journal.change r.table "o" "UPDATE o\nSET " + r.shared.sets?replace("\n", "\n    ")>
FROM #Groups AS g
INNER JOIN ${r.table} AS o ON ${t.sameKey("o", "g")} AND o._IsGone = 1
INNER JOIN (SELECT d.*,
                   ROW_NUMBER() OVER (PARTITION BY ${t.keyOf("d")}
                                      ORDER BY COALESCE(d._IsGone, 0), COALESCE(n._Row, 0) DESC, ${id.of("d")}) AS _Pick
            FROM #Groups AS g
            INNER JOIN ${r.table} AS d ON ${t.sameKey("d", "g")}
            LEFT JOIN #Landed AS n ON ${id.same("n", "d")}) AS d
    ON ${t.sameKey("d", "g")} AND d._Pick = 1
WHERE ${r.differsFromShared} = 1
</@journal.change>
</#if>

</#if>
</#if>
<#if !r.isAggregated>
-- A key that no source row holds any longer has been deleted.
DELETE n FROM #Landed AS n WHERE n._Operation = 'D' AND ${id.isKnown("n")};
INSERT INTO #Landed (${load.screen.key.names}, _Operation)
SELECT ${t.keyOf("g")}, 'D'
FROM #Groups AS g
WHERE NOT EXISTS (SELECT 1 FROM ${r.table} AS o WHERE ${t.sameKey("o", "g")})
  AND NOT EXISTS (SELECT 1 FROM #Landed AS n WHERE ${t.sameKey("n", "g")});
<#elseif r.isRemembered>
<@requireRoom load "g">FROM #Groups AS g INNER JOIN ${r.table} AS r ON ${t.sameKey("r", "g")}</@requireRoom>
-- Each of those groups is added up from all its remembered rows. One with no rows is gone.
SELECT ${r.totals("g").selects},
       CASE WHEN COUNT(${t.key[0].of("r")}) = 0 THEN 'D' ELSE 'U' END AS _Operation
INTO #Grouped
FROM #Groups AS g
LEFT JOIN ${r.table} AS r ON ${t.sameKey("r", "g")}
GROUP BY ${r.groupBy("g")};
<#else>
<@requireRoom load "r">FROM #Landed AS r</@requireRoom>
-- The rows are added up by the grain.
<#local operation = load.extract.landing.hasOperation?then(", r._Operation", "")>
SELECT ${r.totals("r").selects}${operation}
INTO #Grouped
FROM #Landed AS r
GROUP BY ${r.groupBy("r")}${operation};
</#if>
<#if r.isAggregated && r.maySplit>

DECLARE @Split nvarchar(max) = (SELECT TOP (1) ${load.screen.key.text("g")} FROM #Grouped AS g GROUP BY ${t.keyOf("g")} HAVING COUNT(*) > 1);
IF @Split IS NOT NULL
BEGIN
    SET @Split = CONCAT(@TableName, N': the rows of the grain ', @Split, N' differ in one of: ', ${literal(r.plainLabels)},
        N'. Add that column to the grain, or give it an aggregate.'<#if !load.extract.source.showsDeletes>,
        CASE WHEN @IsFull = 0 THEN N' If the source has deleted some of those rows, run with --resync.' END</#if>);
    EXEC ${etl}.[Fail] ${errors.BAD_ROWS}, @Split;
END;
</#if>
</#macro>
