<#-- One batch of a backfill: the staged rows after @Done, up to @Upto. Context: Backfill -->
<#import "/load/resolve.ftl" as resolve>
<#import "/load/waiting.ftl" as waiting>
<#import "/load/undated.ftl" as undated>

<#macro inBatch isRead="">
WHERE s._Step > @Done AND s._Step <= @Upto<#if isRead?has_content> AND s._IsRead = ${isRead}</#if>
OPTION (RECOMPILE);

</#macro>

<#macro values b sets matches>
<#local t = b.target>
UPDATE o
SET ${sets.sets}
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o ON ${matches}
<#if b.isAggregated>
<#local rows = (b.workTable!b.stage) + " AS r WHERE " + t.sameKey("r", "s") + b.workTable???then("", " AND r._IsRead = 1")>
<#if !b.totals.isEmpty>
CROSS APPLY (SELECT ${b.totals.selects} FROM ${rows}) AS t
</#if>
<#if !b.shared.isEmpty>
OUTER APPLY (SELECT TOP (1) ${b.shared.selects} FROM ${rows} ORDER BY ${b.sharedDescending}) AS x
</#if>
</#if>
CROSS APPLY (SELECT ${b.incoming("s").selects}) AS n
<@resolve.lookups b.links/>
<@resolve.traces b.traced/>
<@inBatch b.isAggregated?then("0", "1")/>
</#macro>

<#macro fill b>
<#local t = b.target, recomputed = b.isAggregated?then("0", "")>
<#list b.work.carried as column>
<#local isEmpty = column.defaultValue???then(" = " + column.defaultValue!, " IS NULL")>
${comment("The versions that were opened while " + column.name.text + " was not loaded lack its value.")}
UPDATE o
SET ${column.name} = ${column.name.of("v")}
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o ON ${t.rowsOf("o", "s")} AND ${column.name.of("o")}${isEmpty}
CROSS APPLY (SELECT TOP (1) ${column.name.of("d")} FROM ${t.name} AS d
             WHERE ${t.rowsOf("d", "s")} AND NOT (${column.name.of("d")}${isEmpty})
             ORDER BY ${t.validFrom.of("d")} DESC) AS v
<@inBatch/>
</#list>
<#if b.isLogged>
<#if !b.relogged.isEmpty>
UPDATE l
SET ${b.relogged.sets}
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o ON ${t.currentOf("o", "s")}
INNER JOIN ${b.workTable} AS l ON ${t.sameKey("l", "s")}
<@inBatch "0"/>
</#if>
-- The log must agree with the table, or a later restatement would undo this. All rows but a
-- member's latest are marked, so that reading them again does not rewrite older versions.
UPDATE l
SET ${b.logged.sets},
    _Backfill = CASE WHEN EXISTS (SELECT 1 FROM ${b.workTable} AS later
                                  WHERE ${t.sameKey("later", "l")} AND later.[_Effective] > l.[_Effective] AND later._State <> 'new')
                     THEN @BackfillId ELSE l._Backfill END
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o ON ${t.currentOf("o", "s")}
INNER JOIN ${b.workTable} AS l ON ${t.sameKey("l", "s")} AND l._State <> 'new'
<@inBatch "1"/>
<#elseif b.workTable??>
-- Source rows are staged before the groups, so each group is added up from filled rows.
UPDATE l
SET ${b.fieldsFrom("s").sets}
FROM ${b.stage} AS s
INNER JOIN ${b.workTable} AS l ON ${b.screen.identity.same("l", "s")}
<@inBatch "1"/>
</#if>
<#if !b.onCurrent.isEmpty>
-- What is tracked over time is known only for the current row.
<@values b b.onCurrent t.currentOf("o", "s") + b.isLogged?then(" AND s.[_Effective] >= " + t.validFrom.of("o"), "")/>
</#if>
<#if b.isLogged && !b.onEarlier.isEmpty>
-- An older version takes what its logged rows now say.
UPDATE o
SET ${b.onEarlier.sets}
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o ON ${t.rowsOf("o", "s")} AND ${t.currentness("o")} = 0
CROSS APPLY (SELECT TOP (1) l.* FROM ${b.workTable} AS l
             WHERE ${t.sameKey("l", "s")} AND l._State <> 'new'
               AND l.[_Effective] >= ${t.validFrom.of("o")} AND l.[_Effective] < ${t.validTo.of("o")}
             ORDER BY l.[_Effective] DESC) AS l
CROSS APPLY (SELECT ${b.incoming("l").selects}) AS n
<@resolve.lookups b.links/>
<@inBatch "1"/>
</#if>
<#if !b.onAll.isEmpty>
<@values b b.onAll t.rowsOf("o", "s")/>
</#if>
<@waiting.backfilled b><@inBatch "1"/></@waiting.backfilled>
<#if b.work.current?has_content>
UPDATE o
SET ${b.currentValues.sets}
FROM ${b.stage} AS s
<#-- Babelfish updates the first occurrence of a table, whatever the alias says. -->
INNER JOIN ${t.name} AS o ON ${t.rowsOf("o", "s")}
INNER JOIN ${t.name} AS now ON ${t.currentOf("now", "s")}
<@inBatch/>
</#if>
<#if b.work.lags?has_content>
UPDATE o
SET ${b.lagValues.sets}
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o ON ${t.currentOf("o", "s")}
<@inBatch recomputed/>
</#if>
<#list b.work.repointed as link>
<#local d = link.dimension>
UPDATE o
SET ${link.column} = ${d.surrogate.of("v")}, ${t.updatedLoadId} = @LoadId
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o ON ${t.rowsOf("o", "s")}
INNER JOIN ${d.name} AS was ON ${d.surrogate.of("was")} = ${link.column.of("o")} AND ${d.isNotUnknown("was")}
INNER JOIN ${d.name} AS v
    ON ${d.rowsOf("v", "was") + "\nAND " + link.isValid("v", "o") + "\nAND " + d.surrogate.of("v") + " <> " + link.column.of("o")}<@undated.passOver link "o"/><#nt>
<@inBatch recomputed/>
</#list>
<#if b.work.rehashes>
-- The hash is recomputed from what is stored, so that the next load sees no change.
UPDATE o
SET ${t.rowHash} = ${b.shape.hash("o")}
FROM ${b.stage} AS s
INNER JOIN ${t.name} AS o ON ${t.rowsOf("o", "s")}
<@inBatch recomputed/>
</#if>
</#macro>
