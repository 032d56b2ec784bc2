<#-- From business keys to surrogate keys. Context: LinkSql, or the TableLoad, Extract or Screen that has it -->
<#import "/common.ftl" as c>
<#import "/load/undated.ftl" as undated>
<#import "/load/journal.ftl" as journal>

<#-- The joins that find each reference's row for the landed row n. -->
<#macro lookups links>
<#local times = []>
<#list links?filter(link -> link.isLookedUp) as link>
<#if link.converted("n")?? && !times?seq_contains(link.timeAlias + "")>
<#local times += [link.timeAlias + ""]>
CROSS APPLY (SELECT ${link.converted("n")} AS _Time) AS ${link.timeAlias}
</#if>
<#if link.by?has_content>
OUTER APPLY (SELECT TOP (1) ${link.dimension.keyOf("d")} FROM ${link.dimension.name} AS d
             WHERE ${link.matches("d", "n")}
             ORDER BY ${link.bestFirst("n")}) AS ${link.alias("by")}
</#if>
<#if link.seeks>
OUTER APPLY <@seek link link.versions("d", "n") link.lookupTime("n")/> AS ${link.alias("ref")}
<#else>
LEFT JOIN ${link.dimension.name} AS ${link.alias("ref")} ON ${link.finds("n")?replace("\n", " ")}
</#if>
</#list>
</#macro>

<#-- The last of a member's versions d to start by a time. One that merges away is empty. -->
<#macro seek link versions time>
<#local d = link.dimension>
(
    SELECT TOP (1) ${d.surrogate.of("d")} FROM ${d.name} AS d
    WHERE ${versions} AND ${d.validFrom.of("d")} < ${d.validTo.of("d")}
      AND ${d.validFrom.of("d")} <= ${time}
    ORDER BY ${d.validFrom.of("d")} DESC
)<#rt>
</#macro>

<#-- The joins from the keys in the stored row o to their versions, and on to those members' current rows. -->
<#macro traces links toCurrent=true>
<#list links?filter(link -> link.isTraced) as link>
<#local d = link.dimension, was = link.alias("was"), now = link.alias("now")>
LEFT JOIN ${d.name} AS ${was} ON ${d.surrogate.of(was)} = ${link.column.of("o")} AND ${d.isNotUnknown(was)}
<#if toCurrent>
LEFT JOIN ${d.name} AS ${now} ON ${d.currentOf(now, was)}
</#if>
</#list>
</#macro>

<#-- What follows the join of the landed rows n with the stored rows o. -->
<#macro compare s byHash looksUp=true>
<#if looksUp><@lookups s.links/></#if>
<@traces s.links false/>
CROSS APPLY (SELECT
    ${s.resolution.compared(byHash)}) AS c
</#macro>

<#-- Lands rows with their surrogate keys. The body is their SELECT, without the columns that it is given. -->
<#macro whileLanding x>
<#local s = x.screen, r = s.resolution, t = x.target, findsDeletes = s.landsDifferences && s.reconciles>
<#local row = r.joined(x.landing, findsDeletes), counts = s.landsDifferences && s.looksForDuplicates>
<#if s.makesLanding>
SELECT ${x.landing.asDeclared(row)}
INTO #Landed
<#else>
INSERT INTO #Landed
      (${row.names})
SELECT ${row.values}
</#if>
<#if counts>
<#local copies = "COUNT(*) OVER (PARTITION BY " + t.keyOf("n") + ")">
FROM (SELECT n.*, ${s.columnsOfKey?has_content?then("CASE WHEN @KeysUnique = 1 THEN 1 ELSE " + copies + " END", copies)} AS ${r.named("_Copies")} FROM (
<@indent><#nested findsDeletes?then(["_Operation"], [])></@indent>
) AS n) AS n
<#else>
FROM (<@inline><#nested findsDeletes?then(["_Operation"], [])></@inline>) AS n
</#if>
<#if findsDeletes>
<#local asked = x.secondRead???then("(@Pass = 1 OR " + x.secondRead.isDoubted("o") + ")", "")>
FULL JOIN (SELECT * FROM ${t.name} AS o${c.where(r.joinable)}<#if asked?has_content>
           ${r.joinable?has_content?then("  AND", "WHERE")} ${asked}</#if>) AS o
    ON ${t.sameKey("o", "n")}
<#else>
<#if s.joinsInOrder><@lookups s.links/></#if>
LEFT JOIN ${t.name} AS o ON ${t.currentOf("o", "n")}
</#if>
<@compare s=s byHash=false looksUp=!s.joinsInOrder/>
<#if s.landsDifferences>
<#local lands = r.changes + x.landing.isChecked?then(" OR n._Problem IS NOT NULL", "") + counts?then(" OR n." + r.named("_Copies") + " > 1", "")>
<#if !findsDeletes>
WHERE ${lands}
<#elseif r.isStillThere?has_content>
WHERE CASE WHEN ${r.isGone}
           THEN IIF(${r.isStillThere}, 1, 0)
           WHEN ${lands} THEN 1 END = 1
<#else>
WHERE ${r.isGone} OR ${lands}
</#if>
</#if>
</#macro>

<#macro afterLanding load>
<#local s = load.screen, r = s.resolution, t = load.target, hasDeletes = s.landing.hasOperation>
-- The rows that change something, with their surrogate keys.
<@end>
SELECT ${r.carried.selects}<#if hasDeletes>, n._Operation</#if>,
       ${r.added.selects}
INTO #Changes
FROM ${load.rows} AS n
LEFT JOIN ${t.name} AS o ON ${t.currentOf("o", "n")}
<@compare s true/>
<#if hasDeletes>
WHERE n._Operation = 'D' AND ${c.all(["c._IsNew = 0", t.hasMemberFlags?then(t.deleted("o") + " = 0", "")])}
   OR n._Operation = 'U' AND (${r.changes})
<#else>
WHERE ${r.changes}
</#if>
</@end>
</#macro>

<#macro infer link rows>
<#local d = link.dimension, member = link.inferredMember("n")>
EXEC ${etl}.[LockTable] ${argument(d.table.id)};
INSERT INTO ${d.name}
      (${member.names})
<#local isDrawn = d.table.layout.sequence??>
<#if isDrawn>
SELECT ${member.values}
FROM (SELECT DISTINCT ${link.givenKey("n")}   -- a statement with DISTINCT may not draw from a sequence
<#else>
SELECT DISTINCT ${member.values}
</#if>
FROM ${rows} AS n WHERE <#nested><#nt>
  AND NOT EXISTS (SELECT 1 FROM ${d.name} AS d WHERE ${link.member("d", "n")})<#if isDrawn>) AS n</#if>;
<@number d/>
</#macro>

<#-- A new member's durable key is the surrogate key of its first row. -->
<#macro number d>
<#if d.durableKey??>
UPDATE ${d.name} SET ${d.durableKey} = ${d.surrogate} WHERE ${d.durableKey} IS NULL;
</#if>
</#macro>

<#function adding link>
<#local d = link.dimension>
<#return link.reference.name + d.isJunk?then(": a combination that " + d.table.id + " lacks is added to it", ": a key that " + d.table.id + " lacks becomes an inferred member")>
</#function>

<#-- Adds the members that the lookups did not find, and gives their rows the keys. -->
<#macro complete links rows isThere>
<#list links?filter(link -> link.showsMissing) as link>
<#local d = link.dimension, isMissing = c.all([link.column.of("n") + " IS NULL", isThere])>
${comment(adding(link) + ".")}
<@c.block "EXISTS (SELECT 1 FROM " + rows + " AS n WHERE " + isMissing + ")">
<@infer link rows>${isMissing}</@infer><#t>
UPDATE n SET ${link.column} = ${d.surrogate.of("d")}
FROM ${rows} AS n
INNER JOIN ${d.name} AS d ON ${link.member("d", "n")}
WHERE ${isMissing};
</@c.block>
</#list>
</#macro>

<#-- Adds missing members before any lookup: for a backfill, or where a table refers to itself. -->
<#macro addAhead s links rows>
<#list links as link>
${comment(adding(link) + link.infers?then(".", ", if its row is here."))}
<#local isAsked = c.all([link.isGiven("n"), (rows == "#Landed")?then(s.isThere("n"), "")])>
<@infer link rows>${isAsked?has_content?then(isAsked, "1 = 1")}<#if !link.infers>
  AND EXISTS (SELECT 1 FROM ${rows} AS d WHERE ${c.all([(rows == "#Landed")?then(s.isThere("d"), ""), link.isRow("d", "n")])})</#if></@infer><#t>
</#list>
</#macro>

<#function addDays calendar>
<#return settings.serving("AddTo", calendar.table)>
</#function>

<#macro createDays>
CREATE TABLE #Days ([Date] date NULL);
</#macro>

<#--
  Adds to each calendar the days that rows name.
    stamped   the calendar that also gets the day that the load stamps on its rows
-->
<#macro days calendars links rows isThere stamped="">
<#list calendars as calendar>
<#local dates = links?filter(link -> link.dimension.name == calendar.name)?map(link -> link.givenKey("n"))>
<#local selects = dates?map(date -> "SELECT DISTINCT " + date + " AS [Date] FROM " + rows + " AS n" + c.where([isThere]))>
<#if stamped?has_content && stamped.name == calendar.name><#local selects += ["SELECT @Day AS [Date]"]></#if>
<#if calendar?is_first>
${selects[0]?contains(" FROM ")?then(selects[0]?replace(" FROM ", " INTO #Days FROM ", "f"), selects[0] + " INTO #Days")}<#rt>
<#else>
DELETE FROM #Days;
INSERT INTO #Days ([Date]) ${selects[0]}<#rt>
</#if>
<#list selects[1..] as select>

UNION ${select?replace("SELECT DISTINCT", "SELECT", "f")}<#rt>
</#list>
;
EXEC ${addDays(calendar)} @LoadId;   -- a day outside the calendar is added to it
</#list>
</#macro>

<#function moveTo link key=link.dimension.surrogate.of("v")>
<#local sets = (key == link.dimension.unknownKey)?then(link.pointingNowhere.sets, link.column + " = " + key)>
<#return "UPDATE f SET ${sets}, ${link.owner.updatedLoadId} = @LoadId">
</#function>

<#-- Moves each row of another table to the version of its time. `moved` has the changed versions. -->
<#macro repoint links moved earliest="@Earliest">
<#list links as link>
<#local d = link.dimension, f = link.owner, mayMove = link.mayMove("was", "f", earliest)!"">

${comment("Each row of " + f.table.id + " points at the version that is valid at its " + link.asOf.name.text + ".")}
IF EXISTS (SELECT 1 FROM ${moved} AS m)
BEGIN
    EXEC ${etl}.[LockTable] ${argument(f.table.id)};
<@indent>
<@journal.change f.name "f" moveTo(link)>
FROM ${moved} AS m
INNER JOIN ${d.name} AS was ON ${d.surrogate.of("was")} = m._Stored
INNER JOIN ${f.name} AS f
    ON ${link.column.of("f")} = m._Stored${c.also(mayMove)}
<#if link.seeks>
CROSS APPLY <@seek link d.rowsOf("d", "was") link.time("f")/> AS v
<#else>
INNER JOIN ${d.name} AS v
    ON ${d.rowsOf("v", "was") + "\nAND " + link.isValid("v", "f")}
</#if>
WHERE ${d.surrogate.of("v")} <> m._Stored<@undated.passOver link "f"/>
OPTION (RECOMPILE)
</@journal.change>
</@indent>
END;
</#list>
</#macro>

<#-- The same where each member that changed has one new version, which starts at the clock or later. -->
<#macro repointToCurrent links rows>
<#list links as link>
<#local d = link.dimension, f = link.owner>
EXEC ${etl}.[LockTable] ${argument(f.table.id)};   -- its rows point at the version of their time
<@journal.change f.name "f" moveTo(link)>
FROM ${rows} AS n
INNER JOIN ${d.name} AS v ON ${d.currentOf("v", "n")} AND ${d.surrogate.of("v")} <> n._Stored
INNER JOIN ${f.name} AS f ON ${link.column.of("f")} = n._Stored AND ${link.mayMove("v", "f", "@At")}
WHERE ${link.time("f")} >= ${d.validFrom.of("v")}<@undated.passOver link "f"/> OPTION (RECOMPILE)
</@journal.change>
</#list>
</#macro>
