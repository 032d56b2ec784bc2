<#-- Context: TableLoad, and its FactLoad -->
<#import "/common.ftl" as c>
<#import "/load/resolve.ftl" as resolve>
<#import "/load/apply/timeline.ftl" as timeline>
<#import "/load/journal.ftl" as journal>

<#macro declareDay load>
<#local f = load.fact>
<#if f.day??>
DECLARE @Day date = ${f.day};
</#if>
<#if f.periodStart??>
SET @Day = ${f.periodStart};   -- the first day of the period
</#if>
<#if load.target.isPeriodic>
DECLARE @PeriodKey int = ${f.dayKey};
</#if>
</#macro>

<#macro count load>
<#local f = load.fact, changed = load.target.isVersioned?then("@Versioned", "@Updated")>
SELECT @Inserted = SUM(IIF(${f.isNew}, 1, 0)),
       ${changed} = SUM(IIF(${f.isChanged}, 1, 0))<#if removes(load)>,
       @Deleted = SUM(IIF(n._Operation = 'D' AND COALESCE(n._IsNew, 0) = 0, 1, 0))</#if>
FROM ${load.resolved} AS n HAVING COUNT(*) > 0;
</#macro>

<#function removes load>
<#return load.fact.removes && load.extract.landing.hasOperation>
</#function>

<#macro apply load>
<#if load.apply.hasTimeline><@append load load.fact/><#elseif load.apply.addsVersions><@open load load.fact/><#else><@overwrite load load.fact/></#if>
</#macro>

<#macro overwrite load f>
<#local t = load.target>
<#local counts = f.upsert.update.isEmpty?then([], ["@Updated"]) + removes(load)?then(["@Deleted"], [])>
<#if settings.keepsUndo && counts?has_content>
IF ${counts?join(" + ")} > 0   -- the rows that are about to change are kept, for Undo
<@indent><@journal.rows t.name "o">
FROM ${t.name} AS o INNER JOIN ${load.applied} AS n ON ${t.currentOf("o", "n")}
WHERE ${removes(load)?then("n._Operation = 'D' OR ", "") + f.isChanged}
</@journal.rows></@indent>
</#if>
<@journal.inserted t.name "@Inserted > 0" load.applied + " AS n WHERE _IsNew = 1"/>
-- New rows are inserted<#if !f.upsert.update.isEmpty>, and changed ones overwritten</#if><#if t.isPeriodic>, in this period</#if>.
<@c.write f.upsert load.insertsInBulk t.keyOf("n")/>
<#if removes(load)>
IF @Deleted > 0
    DELETE o FROM ${t.name} AS o INNER JOIN ${load.applied} AS n ON ${t.currentOf("o", "n")}
    WHERE n._Operation = 'D';
</#if>
</#macro>

<#-- A grain's next revision or timespan, where a load brings one state of it. -->
<#macro open load f>
<#local t = load.target, rows = load.applied>
-- The old row is retired before the new one is inserted.<#if removes(load)> A delete only retires.</#if>
<@journal.when "@Versioned" + removes(load)?then(" + @Deleted", "") + " > 0">
<@timeline.closeAtClock t rows t.currentOf("o", "n") removes(load)?then("n._Operation = 'D' OR ", "") + f.isChanged/>
</@journal.when>
<@journal.inserted t.name "@Inserted + @Versioned > 0" rows + " AS n" + c.where([load.screen.isThere("n")])/>
<@c.when "@Inserted + @Versioned > 0">
INSERT INTO ${t.name}
      (${f.nextVersion.names})
SELECT ${f.nextVersion.values}
FROM ${rows} AS n
LEFT JOIN <@timeline.latest load/> AS l ON ${t.sameKey("l", "n")}
WHERE ${c.all([load.screen.isThere("n"), "(n._IsNew = 1 OR n.${load.screen.resolution.named('_Differs')} = 1)"])};
</@c.when>
</#macro>

<#macro append load f>
<#local t = load.target>
<@timeline.appended load true/>

-- The old row is retired before the new one is inserted. A delete only retires.
<@timeline.close t/>

INSERT INTO ${t.name}
      (${f.newVersion.names})
SELECT ${f.newVersion.values}
FROM #Versions AS v
WHERE v._Operation = 'U';
<@journal.inserted t.name "@@ROWCOUNT > 0" "#Versions AS n"/>

SELECT @Inserted += COALESCE(SUM(CASE WHEN v._Operation = 'U' AND v._Ordinal = 1 AND f._IsStored = 0 THEN 1 ELSE 0 END), 0),
       @Versioned += COALESCE(SUM(CASE WHEN v._Operation = 'U' AND (v._Ordinal > 1 OR f._IsStored = 1) THEN 1 ELSE 0 END), 0),
       @Deleted += COALESCE(SUM(CASE WHEN v._Operation = 'D' THEN 1 ELSE 0 END), 0)
FROM #Versions AS v
INNER JOIN #Members AS m ON m._Member = v._Member
INNER JOIN #Timeline AS f ON f._Step = m._First;
</#macro>
