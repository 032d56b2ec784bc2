<#-- Context: TableLoad, and its DimensionLoad -->
<#import "/common.ftl" as c>
<#import "/load/envelope.ftl" as envelope>
<#import "/load/resolve.ftl" as resolve>
<#import "/load/apply/timeline.ftl" as timeline>
<#import "/load/apply/restate.ftl" as restate>
<#import "/load/journal.ftl" as journal>

<#macro count load>
<#local s = load.screen, r = s.resolution, isThere = load.dimension.flagsDeletes?then("_Operation = 'U' AND ", "")>
SELECT @Inserted = SUM(IIF(${isThere}_IsNew = 1, 1, 0))<#if load.dimension.flagsDeletes>, @Deleted = SUM(IIF(_Operation = 'D', 1, 0))</#if><#if r.has("_Overwrites")>,
       @Updated = SUM(IIF(${isThere}_IsNew = 0 AND _Overwrites = 1, 1, 0))</#if><#if r.has("_Opens")>,
       @Versioned = SUM(IIF(${isThere}_IsNew = 0 AND _Opens = 1, 1, 0))</#if>
FROM ${load.resolved} HAVING COUNT(*) > 0;
</#macro>

<#macro apply load>
<#local d = load.dimension, t = load.target, hasTimeline = load.timeline??>
<#if hasTimeline>
<@compare load d/>

</#if>
<#local rows = hasTimeline?then("#Changes", load.applied)>
<@envelope.seeking rows><@members load d rows/></@envelope.seeking>
<#if d.fixed?has_content>
<@violations load d/>
</#if>
<#if t.isVersioned>
<#if load.apply.restates><@restate.restate load d/><#elseif hasTimeline><@append load d/><#else><@open load d/></#if>
<#elseif d.flagsDeletes>
<@journal.when "@Deleted > 0   -- a deleted member stays, flagged">
<@journal.change t.name "o" "UPDATE o SET ${t.deletedFlag} = 1, ${t.updatedLoadId} = @LoadId">
FROM ${t.name} AS o INNER JOIN ${load.applied} AS n ON n._Stored = ${t.surrogate.of("o")}
WHERE n._Operation = 'D'
</@journal.change>
</@journal.when>
</#if>
</#macro>

<#macro compare load d>
<#local t = load.target>
-- The members that are new, inferred until now, or known and changed.
SELECT ${d.member.selects},
       ${t.surrogate.of("o")} AS _Stored, c._IsNew<#if d.overwrites>, c._Overwrites</#if><#if load.apply.restates>, m._Member</#if>
INTO #Changes
FROM #Members AS m
INNER JOIN #Timeline AS f ON f._Step = m._First
INNER JOIN #Timeline AS n ON n._Step = m._Last
<#list d.earlier as earlier>
LEFT JOIN #Timeline AS ${earlier.alias} ON ${earlier.alias}._Step = (
    SELECT MAX(t._Step) FROM #Timeline AS t
    WHERE t._Step >= m._First AND t._Step < m._Last AND (t._IsStored = 1 OR t._Operation = 'U')
      AND ${earlier.differs} = 1)
</#list>
LEFT JOIN ${t.name} AS o ON ${t.currentOf("o", "n")}
<@resolve.traces load.shape.links/>
CROSS APPLY (SELECT CASE WHEN ${t.surrogate.of("o")} IS NULL OR ${t.inferred("o")} = 1 THEN 1 ELSE 0 END AS _IsNew<#if d.overwrites>,
                    ${d.needsOverwrite} AS _Overwrites</#if>) AS c
WHERE c._IsNew = 1<#if d.overwrites> OR c._Overwrites = 1</#if>;

SELECT @Inserted += SUM(_IsNew)<#if d.overwrites>, @Updated += SUM(1 - _IsNew)</#if> FROM #Changes HAVING COUNT(*) > 0;
</#macro>

<#macro members load d rows>
<#local t = load.target>
<#if settings.keepsUndo>
IF @Inserted + @Updated > 0   -- the rows that are about to be overwritten are kept, for Undo
<@indent><@journal.rows t.name "o">
FROM ${t.name} AS o INNER JOIN ${rows} AS n ON ${d.upsert.matches}
WHERE n._Stored IS NOT NULL AND ${d.overwrites?then("(n._IsNew = 1 OR " + d.isOverwriting + ")", "n._IsNew = 1")}
</@journal.rows></@indent>
</#if>
IF @Inserted > 0   -- the real row fills an inferred member in place
    UPDATE o SET ${d.fill.sets}
    FROM ${t.name} AS o INNER JOIN ${rows} AS n ON n._Stored = ${t.surrogate.of("o")} AND n._IsNew = 1;
-- New members are inserted<#if d.overwrites>, and known ones overwritten<#if t.isVersioned> on all their versions</#if></#if>.
<@c.write d.upsert load.insertsInBulk t.keyOf("n")/>
<#if t.durableKey??>
<@c.when "@Inserted > 0"><@resolve.number t/></@c.when>
</#if>
</#macro>

<#macro violations load d>
<#local t = load.target, rows = load.applied, isResolved = !load.timeline??>
<#local isThere = load.observations???then("", d.flagsDeletes?then("n._Operation = 'U'", ""))>
<#local offers = c.all([isThere, "n._IsNew = 0 AND n." + load.screen.resolution.named("_Offers") + " = 1"])>
-- A type 0 column keeps its value. What the source offers instead is recorded.
<@c.block isResolved?then("EXISTS (SELECT 1 FROM " + rows + " AS n WHERE " + offers + ")", "")>
<#if isResolved && d.fixed?size == 1>
<#local column = d.fixed[0]>
SELECT ${d.keyText("o")} AS BusinessKey, ${column.name} AS ColumnName,
       ${column.stored} AS StoredValue,
       ${column.offered} AS OfferedValue
INTO #Offered FROM ${rows} AS n INNER JOIN ${t.name} AS o ON ${t.surrogate.of("o")} = n._Stored
WHERE ${offers};
<#else>
SELECT ${d.keyText("o")} AS BusinessKey, v.ColumnName, v.StoredValue, v.OfferedValue
INTO #Offered
FROM ${rows} AS n
<@resolve.lookups d.fixedLinks/>
INNER JOIN ${t.name} AS o ON ${t.currentOf("o", "n")}
<@resolve.traces d.fixedLinks/>
CROSS APPLY (VALUES
<#list d.fixed as column>
    (${column.name},
     ${column.stored},
     ${column.offered},
     ${column.differs})<#sep>,</#sep>
</#list>
) AS v (ColumnName, StoredValue, OfferedValue, Differs)
WHERE ${c.all([isResolved?then(offers, isThere), "v.Differs = 1"])};
</#if>
EXEC ${etl}.[RecordViolations] @LoadId, @TableName;
</@c.block>
</#macro>

<#-- A member's next version, where a load brings one state of it. -->
<#macro open load d>
<#local t = load.target, rows = load.applied>
<#local opens = "n._IsNew = 0 AND " + d.flagsDeletes?then("(n._Opens = 1 OR n._Operation = 'D')", "n._Opens = 1")>
-- A change of a tracked column opens a version<#if d.flagsDeletes>, and so does a delete</#if>. It starts exactly where the old one ends.
<@c.block d.flagsDeletes?then("@Versioned + @Deleted > 0", "@Versioned > 0")>
<@envelope.seeking rows>
<@timeline.closeAtClock t rows "n._Stored = " + t.surrogate.of("o") opens/>
INSERT INTO ${t.name}
      (${d.nextVersion.names})
SELECT ${d.nextVersion.values}
FROM ${t.name} AS o INNER JOIN ${rows} AS n ON n._Stored = ${t.surrogate.of("o")}
WHERE ${opens};
</@envelope.seeking>
<@resolve.repointToCurrent load.timedReferrers rows/>
</@c.block>
</#macro>

<#macro append load d>
<#local t = load.target>
<@timeline.appended load false/>

-- A version ends exactly where its successor starts, so history has no gaps.
<@timeline.close t/>

<@restate.insertVersions d t/>;

SET @Versioned += (SELECT COUNT_BIG(*) FROM #Versions WHERE _Operation = 'U');
<#if d.flagsDeletes>
SET @Deleted += (SELECT COUNT_BIG(*) FROM #Versions WHERE _Operation = 'D');
</#if>
<#if load.timedReferrers?has_content>

DECLARE @Earliest datetime2 = (SELECT MIN(_From) FROM #Versions);
</#if>
<@resolve.repoint load.timedReferrers "(SELECT _Follows AS _Stored FROM #Versions WHERE _Ordinal = 1)"/>
</#macro>
