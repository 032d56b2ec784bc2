<#-- What an upgrade reads and writes in the control tables. Context: MigrationRenderer.Context -->
<#import "/common.ftl" as c>

<#function optional text="">
<#return text?has_content?then(argument(text), "NULL")>
</#function>

<#macro check m>
<#list m.premises as p>
EXEC ${etl}.[CheckLineage] ${argument(p.table.object)}, ${argument(p.table.id)}, '${p.kind}',
    ${argument(p.name)}, ${optional((p.column.text)!)}, ${p.departure???then("'" + (p.departure!)[0..*12] + "'", "NULL")};
</#list>
<#list m.obstacles as o>
<#local kept = o.tables?map(name -> o.column???then("COL_LENGTH(" + name.literal + ", " + o.column.literal, "OBJECT_ID(" + name.literal) + ") IS NOT NULL")>
<@c.failIf kept?join(" OR ") errors.MIGRATION_REFUSED o.message/>
</#list>
<#list m.forgotten as name>
DELETE FROM ${etl}.[TableState] WHERE TableName = ${name.name.literal};
UPDATE ${etl}.[Reject] SET Status = 'superseded' WHERE TableName = ${name.name.literal} AND Status IN ('open', 'retry', 'outdated');
</#list>
</#macro>

<#macro keepErased erasures>
<#local has = "EXISTS (SELECT 1 FROM " + etl + ".[Erasure] WHERE TableName = ">
<#list erasures.stops as s>
<@c.failIf has + literal(s.table) + ")" + s.heir???then("\n   AND NOT " + has + literal(s.heir!"") + ")", "") errors.MIGRATION_REFUSED s.message/>
</#list>
<#list erasures.moves as m>
INSERT INTO ${etl}.[Erasure] (TableName, BusinessKey, ErasedAt, ErasedBy, ManifestId)
SELECT ${literal(m.to)}, e.BusinessKey, e.ErasedAt, e.ErasedBy, e.ManifestId
FROM ${etl}.[Erasure] AS e
WHERE e.TableName = ${literal(m.from)}
  AND NOT ${has}${literal(m.to)}
                  AND BusinessKey = e.BusinessKey COLLATE Latin1_General_100_BIN2);
</#list>
</#macro>

<#macro remember m>
DECLARE @ManifestId int = (SELECT MAX(ManifestId) FROM ${etl}.[Manifest]);
<#list m.entries as e>
INSERT INTO ${etl}.[Lineage] (ManifestId, TableName, Kind, Name, Event, NewName, TypeName, Scd, Dimension)
VALUES (@ManifestId, ${argument(e.table)}, '${e.kind}', ${argument(e.name)}, '${e.event}',
        ${optional(e.newName!)}, ${optional(e.type!)}, ${e.scd!"NULL"}, ${optional(e.dimension!)});
</#list>
</#macro>

<#macro addedTimes a id>
<#list a.renames?filter(each -> each.to.type.hasDate) as each>
<#if !each.from.matches(each.to.name.text)>
DELETE FROM ${etl}.[AddedColumn] WHERE TableName = ${id} AND ColumnName = ${each.to.name.literal};
</#if>
UPDATE ${etl}.[AddedColumn] SET ColumnName = ${each.to.name.literal} WHERE TableName = ${id} AND ColumnName = ${each.from.literal};
</#list>
<#list a.added?filter(column -> column.type.hasDate && a.isDeclared(column)) as column>
DELETE FROM ${etl}.[AddedColumn] WHERE TableName = ${id} AND ColumnName = ${column.name.literal};
INSERT INTO ${etl}.[AddedColumn] (TableName, ColumnName, AfterLoadId)
SELECT ${id}, ${column.name.literal}, COALESCE(MAX(LoadId), 0) FROM ${etl}.[LoadLog];
</#list>
</#macro>

<#macro position change id>
<#local s = change.source, loaded = "TableName = " + id + " AND LastLoadId IS NOT NULL">
<#if s.startsHistory>

-- The table stands for the source's history up to its last load.
UPDATE s
SET HistoryFrom = COALESCE(l.StartedAt, SYSUTCDATETIME())
FROM ${etl}.[TableState] AS s
LEFT JOIN ${etl}.[LoadLog] AS l ON l.LoadId = s.LastLoadId
WHERE s.TableName = ${id} AND s.LastLoadId IS NOT NULL;
</#if>
<#if s.schedulesResync>

-- The next load reads every row.
UPDATE ${etl}.[TableState]
SET ResyncScheduled = 1<#if s.dropsPosition && s.startsHistory>, MarkTime = HistoryFrom, Fork = NULL,
    Source = ${change.extract.identity}<#elseif s.dropsPosition>, Source = NULL</#if>
WHERE ${loaded};
</#if>
</#macro>

<#macro keep change>
<#local id = change.install.target.id, ofTable = "BackfillId IN (SELECT BackfillId FROM " + etl + ".[Backfill] WHERE TableName = " + id + ")">
<#list change.hasLeft?then(change.installs[1..], []) as work>
IF OBJECT_ID(${work.table.name.literal}) IS NULL
    DELETE FROM ${etl}.[TableState] WHERE TableName = ${work.table.name.name.literal};
<#list change.laterColumns(work.table) as column>
IF OBJECT_ID(${work.table.name.literal}) IS NOT NULL AND COL_LENGTH(${work.table.name.literal}, ${column.name.literal}) IS NULL
    ALTER TABLE ${work.table.name} ADD ${column.declaration};
</#list>
</#list>
<#list change.alterations?filter(a -> !a.table.isAuxiliary) as a>
<@addedTimes a id/>
</#list>
<#if change.guarded??>
<#list change.guarded.leaving as column>
DELETE FROM ${etl}.[BackfillColumn] WHERE ColumnName = ${column.literal} AND ${ofTable};
</#list>
<#list change.guarded.renames as rename>
UPDATE ${etl}.[BackfillColumn] SET ColumnName = ${rename.to.name.literal} WHERE ColumnName = ${rename.from.literal} AND ${ofTable};
</#list>
</#if>
<#if change.outdatesRejects>
UPDATE ${etl}.[Reject] SET Status = 'outdated' WHERE TableName = ${id} AND Status IN ('open', 'retry');
</#if>
<#if change.source??><@position change id/></#if>
<#if change.backfill??>
<#local b = change.backfill, isRemote = (b.extract.isRemote)!false>

-- The table does not load until its backfill has run.
INSERT INTO ${etl}.[Backfill] (TableName, FromManifestId, AfterLoadId, Status, Script<#if isRemote>, SystemName, PrepareScript, ExtractScript</#if>)
SELECT ${id}, MAX(ManifestId), COALESCE((SELECT MAX(LoadId) FROM ${etl}.[LoadLog]), 0), 'pending',
       ${literal(it.script(b, ".backfill"))}<#if isRemote>, ${literal(b.extract.systemName)},
       ${literal(it.script(b, ".prepare"))},
       ${literal(it.script(b, ".extract"))}</#if>
FROM ${etl}.[Manifest];
<#list b.guardedColumns as column>
INSERT INTO ${etl}.[BackfillColumn] (BackfillId, ColumnName) SELECT MAX(BackfillId), ${column.literal} FROM ${etl}.[Backfill];
</#list>
</#if>
</#macro>
