<#-- Rows that got the unknown key for want of a member, until it comes. Context: TableLoad, and its Waiting -->
<#import "/common.ftl" as c>
<#import "/load/journal.ftl" as journal>
<#import "/load/resolve.ftl" as resolve>

<#function pointAtFound link>
<#return "UPDATE f\nSET " + link.pointingAt(link.found).sets?replace("\n", "\n    ") + ", " + link.owner.updatedLoadId + " = @LoadId">
</#function>

<#macro repoint load links>
<#local w = load.shape.waiting, t = load.target>
-- A row that waits for its member is repointed once that has come, and then forgotten.
<@c.block "EXISTS (SELECT 1 FROM " + w.table + ")">
<#list links as link>
<@journal.change t.name "f" pointAtFound(link)>
FROM ${w.table} AS w
INNER JOIN ${t.name} AS f ON ${w.coversIn("w", "f", link)}
CROSS APPLY (SELECT ${w.asked(link).selects}) AS n
<@resolve.lookups [link]/>
WHERE ${link.isUnknown("f")} AND ${link.found} IS NOT NULL<#if link.by?has_content>
  AND NOT ${link.isAmbiguous("n")}</#if>
</@journal.change>
SET @Repointed += ROWCOUNT_BIG();
</#list>
<@journal.change w.table "w" "DELETE w">
FROM ${w.table} AS w
WHERE NOT EXISTS (SELECT 1 FROM ${t.name} AS f
                  WHERE ${w.covers("w", "f")}
                    AND ${w.waits(w.links, "w", "f")})
</@journal.change>
</@c.block>
</#macro>

<#-- That n is a landed row which is there, and its key's last such. -->
<#function isLast load>
<#local isLater = load.target.sameKey("l", "n") + " AND l._Operation = 'U' AND l._Sequence > n._Sequence">
<#return c.all([load.screen.isThere("n"), load.apply.isInOrder?then("NOT EXISTS (SELECT 1 FROM " + load.rows + " AS l WHERE " + isLater + ")", "")])>
</#function>

<#-- Before the rows are applied, while new members can still be told from known ones. -->
<#macro noteFixed load>
<#local w = load.shape.waiting, t = load.target>
<#if !w.fixed?has_content><#return></#if>
<#local isEarlier = t.sameKey("l", "n") + " AND l._Operation = 'U' AND l._Sequence < n._Sequence">
-- A type 0 reference waits for the member that it first named, whatever is offered later.
<@end>
SELECT ${t.keyOf("n")}<#list w.fixed as field>,
       CASE WHEN ${t.surrogate.of("o")} IS NULL THEN ${field.of("n")} ELSE ${field.of("w")} END AS ${field}</#list>
INTO #Fixed
FROM ${load.rows} AS n
LEFT JOIN ${t.name} AS o ON ${t.currentOf("o", "n")} AND ${t.inferred("o")} = 0
LEFT JOIN ${w.table} AS w ON ${c.all([t.sameKey("w", "n"), w.isOpen("w")])}${c.where([load.screen.isThere("n"),
    load.apply.isInOrder?then("NOT EXISTS (SELECT 1 FROM " + load.rows + " AS l WHERE " + isEarlier + ")", "")])}
</@end>
</#macro>

<#-- A lookup in the table itself came before its rows were written, and their values may have moved since. -->
<#macro lookAgain load link>
<#local t = load.target>
${comment(link.reference.name + ": this load may have given the values that a row names to another member.")}
<@journal.change t.name "f" pointAtFound(link)>
FROM ${load.rows} AS n
INNER JOIN ${t.name} AS f
    ON ${link.isSharedByVersions?then(t.rowsOf("f", "n"), t.currentOf("f", "n") + " AND " + t.createdLoadId.of("f") + " = @LoadId")}
<@resolve.lookups [link]/>
WHERE ${c.all([isLast(load), link.found + " <> " + link.column.of("f")])}
  AND NOT ${link.isAmbiguous("n")}
</@journal.change>
SET @Repointed += ROWCOUNT_BIG();
</#macro>

<#macro remember load>
<#local w = load.shape.waiting, t = load.target, isOther = "CASE WHEN " + w.awaited.sameOrNull("w", "n") + " THEN 0 ELSE 1 END = 1">
<#local ofRow = c.all([t.sameKey("w", "n"), w.isOpen("w")])>
-- The rows that have got the unknown key for want of a member are remembered.
<#if w.fixed?has_content>
UPDATE n SET ${w.fixed?map(field -> field + " = " + field.of("k"))?join(", ")}
FROM ${load.rows} AS n INNER JOIN #Fixed AS k ON ${t.sameKey("k", "n")};
</#if>
<#if t.isVersioned>
-- An entry stands for the versions from _From to _To, and ends where a row names other members.
<@end>
SELECT ${t.keyOf("n")}, w._From, COALESCE(MIN(CASE WHEN ${t.createdLoadId.of("o")} = @LoadId THEN ${t.validFrom.of("o")} END), MAX(${t.validFrom.of("o")})) AS _To
INTO #Ended
FROM ${w.table} AS w
INNER JOIN ${load.rows} AS n ON ${ofRow}
INNER JOIN ${t.name} AS o ON ${t.rowsOf("o", "n")}
WHERE ${c.all([isLast(load), "(" + t.createdLoadId.of("o") + " = @LoadId OR " + isOther + ")"])}
GROUP BY ${t.keyOf("n")}, w._From
</@end>
<@journal.change w.table "w" "DELETE w">
FROM ${w.table} AS w INNER JOIN #Ended AS n ON ${t.sameKey("w", "n")} AND w._From = n._From WHERE n._To <= n._From
</@journal.change>
<@journal.change w.table "w" "UPDATE w SET _To = n._To">
FROM ${w.table} AS w INNER JOIN #Ended AS n ON ${t.sameKey("w", "n")} AND w._From = n._From
</@journal.change>
<#else>
<@journal.change w.table "w" "DELETE w">
FROM ${w.table} AS w INNER JOIN ${load.rows} AS n ON ${ofRow}
WHERE ${c.all([t.isFact?then("", load.screen.isThere("n")), isOther])}
</@journal.change>
</#if>
INSERT INTO ${w.table}
      (${w.entry(w.links, "n").names})
SELECT ${w.entry(w.links, "n").values}
FROM ${load.rows} AS n
INNER JOIN ${t.name} AS o ON ${t.currentOf("o", "n")}
WHERE ${c.all([isLast(load), w.waits(w.links, "n", "o")])}
  AND NOT EXISTS (SELECT 1 FROM ${w.table} AS w WHERE ${ofRow});
<@journal.inserted w.table "@@ROWCOUNT > 0" w.table + " AS n WHERE n._FromLoad = @LoadId"/>
</#macro>

<#-- The members with dated history that have a version whose member has come. Their log names it. -->
<#macro logged link log>
<#local t = link.owner>
SELECT ${t.keyOf("o")} FROM ${t.name} AS o   -- the member that it waits for has come
INNER JOIN ${log} AS n ON ${t.rowsOf("o", "n")}<#if t.isVersioned>
   AND n.[_Effective] >= ${t.validFrom.of("o")} AND n.[_Effective] < ${t.validTo.of("o")}</#if>
WHERE ${link.isUnknown("o")} AND EXISTS (SELECT 1 FROM ${link.dimension.name} AS d WHERE ${link.matches("d", "n")})
</#macro>

<#-- Remembers the rows of a backfill's batch. The body is the WHERE clause that picks its staged rows s. Context: Backfill -->
<#macro backfilled b>
<#local links = b.shape.waiting???then(b.shape.waiting.among(b.links), [])>
<#if !links?has_content><#return></#if>
<#local w = b.shape.waiting, t = b.target, entry = w.entry(links, "s"), ofRow = c.all([t.sameKey("w", "s"), w.isOpen("w")])>
-- The rows that have got the unknown key for want of a member are remembered.
UPDATE w SET ${w.fields(links, "s").sets}
FROM ${b.stage} AS s
INNER JOIN ${w.table} AS w ON ${ofRow}
<#nested>
INSERT INTO ${w.table}
      (${entry.names})
SELECT DISTINCT ${entry.values}
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o
    ON ${t.currentOf("o", "s")} AND ${w.waits(links, "s", "o")}
   AND NOT EXISTS (SELECT 1 FROM ${w.table} AS w WHERE ${ofRow})
<#nested>
</#macro>
