<#-- Context: TableLoad, and its Timeline -->
<#import "/load/resolve.ftl" as resolve>
<#import "/load/feed/source.ftl" as source>
<#import "/load/journal.ftl" as journal>

<#-- When each key's stored history last changed: no new version can start before that. -->
<#macro latest load>
<#local t = load.target>
<#if t.isFact>
(SELECT ${t.keyOf("o")}, ${t.isRevisioned?then("MAX(" + t.revision.of("o") + ")", "0")} AS _Follows,
        MAX(CASE WHEN ${t.isCurrent("o")} THEN ${t.validFrom.of("o")} ELSE ${t.validTo.of("o")} END) AS _Since
 FROM ${t.name} AS o
 WHERE EXISTS (SELECT 1 FROM ${load.applied} AS n WHERE ${t.sameKey("o", "n")})
 GROUP BY ${t.keyOf("o")})<#rt>
<#else>
(SELECT ${t.keyOf("o")}, ${t.surrogate.of("o")} AS _Follows, ${t.validFrom.of("o")} AS _Since
 FROM ${t.name} AS o
 WHERE ${t.isCurrent("o")} AND ${t.isNotUnknown("o")})<#rt>
</#if>
</#macro>

<#macro build load>
<#local line = load.timeline, t = load.target>
<#if line.repeats>
-- The lookback reads states again. Those from before the stored history's last change are known.
DELETE FROM ${load.applied}
WHERE _Row IN (SELECT n._Row
               FROM (SELECT *, MAX(_Sequence) OVER (PARTITION BY ${t.keyOf("n")}) AS _Last FROM ${load.applied} AS n) AS n
               INNER JOIN
<@indent by=19><@latest load/> AS l ON ${t.sameKey("l", "n")}
</@indent>
               WHERE n._Time <= l._Since AND n._Sequence < n._Last);

</#if>
-- Each key's states in order<#if line.startsFromStored>, starting from the stored one</#if>.
SELECT DENSE_RANK() OVER (ORDER BY ${t.keyOf("n")}) AS _Member,
       ROW_NUMBER() OVER (ORDER BY ${t.keyOf("n")}, n._Sequence, n._Time) AS _Step,
       n.*
INTO #Timeline
FROM (
    SELECT ${line.landed.selects}
    FROM ${load.applied} AS n
<@indent><@resolve.lookups load.shape.links/></@indent>
<#if line.startsFromStored>
    UNION ALL
    SELECT ${line.stored.values}
    FROM ${t.name} AS o
<@indent><@resolve.traces load.shape.links/></@indent>
    WHERE ${t.isCurrent("o")}<#if t.hasMemberFlags> AND ${t.inferred("o")} = 0</#if>
      AND EXISTS (SELECT 1 FROM ${load.applied} AS n WHERE ${t.rowsOf("o", "n")})
</#if>
) AS n;
<#nested "#Timeline">
<#if line.isFed>

-- Changes from before a column was backfilled keep what the backfill gave it.
EXEC ${etl}.[KeepBackfilled] @TableName, N'UPDATE n SET',
    N'FROM #Timeline AS n INNER JOIN #Timeline AS o ON o._Member = n._Member AND o._IsStored = 1
      WHERE n._IsStored = 0 AND n._Sequence BETWEEN 1 AND ${source.present} - 1 AND n._Time <= @ReadAt<#if line.trustsLastState>
        AND EXISTS (SELECT 1 FROM #Timeline AS l WHERE l._Step = n._Step + 1 AND l._Member = n._Member)</#if>;';
</#if>
<#if load.shape.hash("n")??>

UPDATE n SET ${t.rowHash} = ${load.shape.hash("n")}
FROM #Timeline AS n;
</#if>

SELECT _Member,
       MIN(CASE WHEN _IsStored = 1 OR _Operation = 'U' THEN _Step ELSE CAST(9223372036854775807 AS bigint) END) AS _First,
       MAX(CASE WHEN _IsStored = 0 AND _Operation = 'U' THEN _Step ELSE 0 END) AS _Last
INTO #Members
FROM #Timeline
GROUP BY _Member;
</#macro>

<#--
  The states that begin a version: those that differ from the one before.
    opensFirst   a key's first state does too, unless it is the stored one
-->
<#macro opened load opensFirst>
<#local line = load.timeline>
SELECT ${line.version.selects},
       n._Member, n._Operation, n._Time,
       CAST(ROW_NUMBER() OVER (PARTITION BY n._Member ORDER BY n._Step) AS int) AS _Ordinal
INTO #Opened
FROM #Timeline AS n
INNER JOIN #Members AS m ON m._Member = n._Member
LEFT JOIN #Timeline AS p ON p._Step = n._Step - 1
WHERE <#if opensFirst>n._Step = m._First AND n._IsStored = 0
   OR </#if>n._Step > m._First
      AND (n._Operation <> p._Operation
           OR n._Operation = 'U' AND ${line.differs} = 1);
</#macro>

<#-- The versions that follow the stored history, with their spans. -->
<#macro appended load opensFirst>
<#local t = load.target>
-- A state that differs from the one before it begins a version.
<@opened load opensFirst/>

-- A version starts at its own time, or just past the start before it where times tie or run backwards.
SELECT v.*, COALESCE(LEAD(v._From) OVER (PARTITION BY v._Member ORDER BY v._Ordinal), ${t.endOfTime}) AS _To
INTO #Versions
FROM (
    SELECT n.*, COALESCE(l._Follows, 0) AS _Follows,
           DATEADD(microsecond, n._Ordinal,
               MAX(CASE WHEN l._Since > b._Base THEN l._Since ELSE b._Base END)
               OVER (PARTITION BY n._Member ORDER BY n._Ordinal ROWS UNBOUNDED PRECEDING)) AS _From
    FROM #Opened AS n
    CROSS APPLY (SELECT DATEADD(microsecond, -n._Ordinal, n._Time) AS _Base) AS b
    LEFT JOIN
<@indent by=8><@latest load/> AS l ON ${t.sameKey("l", "n")}
</@indent>
) AS v;
</#macro>

<#-- Ends each stored current row where the first new version starts. -->
<#macro close t>
<@journal.change t.name "o" "UPDATE o\nSET ${t.validTo} = v._From${t.flagged(0)}, ${t.updatedLoadId} = @LoadId" true>
FROM ${t.name} AS o
INNER JOIN #Versions AS v ON ${t.isFact?then(t.currentOf("o", "v"), "v._Follows = " + t.surrogate.of("o"))}
WHERE v._Ordinal = 1
</@journal.change>
</#macro>

<#-- Ends the stored rows o of some rows n at the clock, or just past their start if that is no earlier. -->
<#macro closeAtClock t rows joins closes>
<#local head>
UPDATE o SET ${t.updatedLoadId} = @LoadId${t.flagged(0)},
    ${t.validTo} = CASE WHEN @At > ${t.validFrom.of("o")} THEN @At ELSE DATEADD(microsecond, 1, ${t.validFrom.of("o")}) END<#rt>
</#local>
<@journal.change t.name "o" head true>
FROM ${t.name} AS o INNER JOIN ${rows} AS n ON ${joins}
WHERE ${closes}
</@journal.change>
</#macro>
