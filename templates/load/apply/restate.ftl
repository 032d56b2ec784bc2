<#-- Makes stored versions agree with dated history. Context: TableLoad, and its DimensionLoad -->
<#import "/load/resolve.ftl" as resolve>
<#import "/load/apply/timeline.ftl" as timeline>
<#import "/load/journal.ftl" as journal>

<#macro insertVersions d t>
INSERT INTO ${t.name}
      (${d.newVersion.names})
SELECT ${d.newVersion.values}
FROM #Versions AS v
INNER JOIN ${t.name} AS o ON ${t.surrogate.of("o")} = v._Follows<#rt>
</#macro>

<#macro restate load d>
<#local t = load.target, key = t.surrogate>
<#if !load.shape.links?has_content>
-- A new member with one state is complete.
DELETE m FROM #Members AS m
WHERE m._First = m._Last AND EXISTS (SELECT 1 FROM #Changes AS n WHERE n._Member = m._Member AND n._Stored IS NULL);

</#if>
-- The versions that the history calls for: neighbours with equal values are one.
<@timeline.opened load true/>

SELECT n.*, ROW_NUMBER() OVER (ORDER BY n._Member, n._Ordinal) AS _Version, ${key.of("o")} AS _Follows,
       CASE WHEN n._Ordinal = 1 THEN CAST('0001-01-01' AS datetime2) ELSE n._Time END AS _From,
       COALESCE(LEAD(n._Time) OVER (PARTITION BY n._Member ORDER BY n._Ordinal), ${t.endOfTime}) AS _To
INTO #Versions
FROM #Opened AS n
INNER JOIN ${t.name} AS o ON ${t.currentOf("o", "n")};

-- Each stored version becomes the one in which its first observation now lies, and so keeps its
-- key. Where several become the same one, the earliest survives and the others merge into it.
SELECT e._Stored, e._Version, FIRST_VALUE(e._Stored) OVER (PARTITION BY e._Version ORDER BY e._At) AS _Survivor
INTO #Becomes
FROM (
    SELECT e._Stored, e._At,
           MAX(e._Version) OVER (PARTITION BY e._Member ORDER BY e._At, e._Version DESC ROWS UNBOUNDED PRECEDING) AS _Version
    FROM (
        SELECT _Member, _From AS _At, _Version, CAST(NULL AS int) AS _Stored FROM #Versions
        UNION ALL
        SELECT v._Member,
               CASE WHEN ${t.validFrom.of("o")} = '0001-01-01' THEN COALESCE(t._FirstSeen, ${t.validFrom.of("o")}) ELSE ${t.validFrom.of("o")} END,
               0, ${key.of("o")}
        FROM #Versions AS v
        INNER JOIN #Touched AS t ON ${t.sameKey("t", "v")}
        INNER JOIN ${t.name} AS o ON ${t.rowsOf("o", "v")}
        WHERE v._Ordinal = 1
    ) AS e
) AS e
WHERE e._Stored IS NOT NULL;

SELECT b._Stored, b._Survivor
INTO #Moved
FROM #Becomes AS b
INNER JOIN #Versions AS v ON v._Version = b._Version
INNER JOIN ${t.name} AS o ON ${key.of("o")} = b._Stored
WHERE b._Stored <> b._Survivor OR v._From <> ${t.validFrom.of("o")} OR v._To <> ${t.validTo.of("o")};

-- Those whose span changes first cover no time, so that no two rows are ever current together.
<@journal.change t.name "o" "UPDATE o\nSET ${t.validTo} = ${t.validFrom.of('o')}${t.flagged(0)}">
FROM ${t.name} AS o
INNER JOIN #Moved AS m ON m._Stored = ${key.of("o")}
</@journal.change>

<@journal.change t.name "o" "UPDATE o\nSET " + d.restated.sets?replace("\n", "\n    ")>
FROM ${t.name} AS o
INNER JOIN #Becomes AS b ON b._Stored = ${key.of("o")} AND b._Stored = b._Survivor
INNER JOIN #Versions AS v ON v._Version = b._Version
<@resolve.traces load.shape.links/>
WHERE ${d.needsRestating} = 1
</@journal.change>

<@insertVersions d t/>

WHERE NOT EXISTS (SELECT 1 FROM #Becomes AS b WHERE b._Version = v._Version);
SET @Versioned += ROWCOUNT_BIG();
<@resolve.repoint load.timedReferrers "#Moved"/>

-- A version that merges away hands its rows to the survivor.
IF EXISTS (SELECT 1 FROM #Moved WHERE _Stored <> _Survivor)
BEGIN
<#list load.referrers as link>
    EXEC ${etl}.[LockTable] ${argument(link.owner.table.id)};
<@indent><@journal.change link.owner.name "f" resolve.moveTo(link, "m._Survivor")>
FROM ${link.owner.name} AS f
INNER JOIN #Moved AS m ON m._Stored = ${link.column.of("f")} AND m._Stored <> m._Survivor
</@journal.change></@indent>

</#list>
    DELETE o FROM ${t.name} AS o INNER JOIN #Moved AS m ON m._Stored = ${key.of("o")} AND m._Stored <> m._Survivor;
    SET @Deleted += ROWCOUNT_BIG();
END;
</#macro>
