<#-- Context: TableLoad, and its Observations -->
<#import "/common.ftl" as c>
<#import "/load/journal.ftl" as journal>
<#import "/load/waiting.ftl" as waiting>

<#macro update load>
<#local log = load.observations, t = load.target, id = load.screen.identity>
-- Rows that were logged before a column was backfilled keep what the backfill gave them.
DECLARE @Logged nvarchar(max) =
    ${prose("FROM #Landed AS n INNER JOIN " + log.table + " AS o ON " + id.same("o", "n") + " WHERE o._Backfill >= @BackfillId;")};
IF @Resync = 0 EXEC ${etl}.[KeepBackfilled] @TableName, N'UPDATE n SET', @Logged;

-- Every row is logged, also one that changes nothing: it matters once a late row lands before it.
<@journal.upsert log.upsert/>

<#local isAbsent = "NOT EXISTS (SELECT 1 FROM #Landed AS n WHERE " + id.same("n", "o") + ")\n  AND NOT EXISTS (SELECT 1 FROM #Landed AS n WHERE " + t.sameKey("n", "o") + " AND n._Problem IS NOT NULL)">
-- A row that leaves the source before it is due is withdrawn.
<#if load.screen.notesGone>
<@journal.change log.table "o" "DELETE o">
FROM ${log.table} AS o
INNER JOIN #Gone AS n ON ${id.same("n", "o")}
WHERE o._State = 'new' AND (o.[_Effective] > @At<#if load.screen.isOrdered> OR o.[_Effective] > n._Time</#if>)
</@journal.change>
</#if>
<@c.block load.extract.isIncremental?then("@IsFull = 1", "")>
<@journal.change log.table "o" "DELETE o">
FROM ${log.table} AS o
WHERE o.[_Effective] > @At AND ${isAbsent}
</@journal.change>
</@c.block>

-- The members with news that is due. _FirstSeen is a time inside each one's first version.
SELECT ${t.keyOf("t")},
       (SELECT MIN(o.[_Effective]) FROM ${log.table} AS o WHERE ${t.sameKey("o", "t")} AND o._State <> 'new') AS _FirstSeen
INTO #Touched
FROM (SELECT ${t.keyOf("o")} FROM ${log.table} AS o WHERE o._State <> 'applied' AND o.[_Effective] <= @At
      UNION
      SELECT ${t.keyOf("o")} FROM ${log.table} AS o WHERE @Resync = 1
      UNION
<#list load.shape.links?filter(link -> link.waits) as link>
<@indent by=6><@waiting.logged link log.table/></@indent>
      UNION
</#list>
      SELECT ${t.keyOf("o")} FROM ${t.name} AS o WHERE @Rebuild = 1 AND ${c.all(t.isLive("o"))}) AS t;

-- Only a rebuild forgets what the source no longer says.
IF @Rebuild = 1
BEGIN
<@indent>
DECLARE @Gone bigint, @Live bigint, @Read bigint = (SELECT COUNT_BIG(*) FROM #Landed WHERE _Problem IS NULL);
SELECT @Live = COUNT_BIG(*), @Gone = COUNT_BIG(*) - COUNT_BIG(${t.key[0].of("n")})
FROM ${t.name} AS o
LEFT JOIN (SELECT DISTINCT ${t.keyOf("n")} FROM #Landed AS n) AS n ON ${t.sameKey("n", "o")}
WHERE ${c.all(t.isLive("o"))};
IF @AllowMassDelete = 0 EXEC ${etl}.[CheckDeletes] @TableName, @Gone, @Live, @Read;

<@journal.change log.table "o" "DELETE o">
FROM ${log.table} AS o
WHERE ${isAbsent}
</@journal.change>
</@indent>
END;

<@journal.rows log.table "o">
FROM ${log.table} AS o
WHERE o._State <> 'applied' AND o.[_Effective] <= @At AND COALESCE(o._FromLoad, 0) <> @LoadId
</@journal.rows>
UPDATE ${log.table} SET _State = 'applied' WHERE _State <> 'applied' AND [_Effective] <= @At;

-- The whole history of those members, which the rest of the load makes the table agree with.
SELECT ${log.fields("o")}
INTO #History
FROM #Touched AS t
INNER JOIN ${log.table} AS o ON ${t.sameKey("o", "t")}
WHERE o.[_Effective] <= @At;

-- A rebuild can leave a member with no row that is due. Then nothing is known of it but its key.
IF @Rebuild = 1
    INSERT INTO #History (${load.screen.key.names}, [_Effective])
    SELECT ${t.keyOf("t")}, '0001-01-01'
    FROM #Touched AS t
    INNER JOIN ${t.name} AS o ON ${t.currentOf("o", "t")} AND ${t.inferred("o")} = 0
    WHERE NOT EXISTS (SELECT 1 FROM #History AS h WHERE ${t.sameKey("h", "t")});
</#macro>

<#macro markRetracted load>
<#local log = load.observations, t = load.target>
-- A member whose rows have all been retracted is inferred while a row points at it, and otherwise goes.
IF @Rebuild = 1
BEGIN
<@indent>
<@journal.change t.name "o" "UPDATE o\nSET ${t.inferredFlag} = 1, ${t.updatedLoadId} = @LoadId">
FROM ${t.name} AS o
INNER JOIN #Touched AS t ON ${t.rowsOf("o", "t")}
WHERE ${t.inferred("o")} = 0
  AND NOT EXISTS (SELECT 1 FROM ${log.table} AS l WHERE ${t.sameKey("l", "t")} AND l.[_Effective] <= @At)
</@journal.change>

<@journal.change t.name "o" "DELETE o">
FROM ${t.name} AS o
WHERE ${t.inferred("o")} = 1<#list load.referrers as link>
  AND NOT EXISTS (SELECT 1 FROM ${link.owner.name} AS f WHERE ${link.column.of("f")} = ${t.surrogate.of("o")})</#list>
</@journal.change>
SET @Deleted += ROWCOUNT_BIG();
</@indent>
END;
</#macro>
