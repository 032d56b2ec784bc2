<#-- Context: MigrationRenderer.Context -->
<#import "/common.ftl" as c>
<#import "/install/ddl.ftl" as ddl>
<#import "/migrate/guard.ftl" as guard>
<#assign m = it.migration>

<#-- One batch that does nothing once the upgrade has been applied. -->
<#macro once about>
<@c.stopOnError/>
<@batch>
${comment(about)}
IF ${guard.isAt(m.fromHash)}
BEGIN
<@indent><#nested></@indent>
END;
</@batch>
</#macro>

<#macro widen table retyped>
<#local column = retyped.to>
<#if retyped.changesCodePage>
EXEC (<@quoted>
    IF EXISTS (SELECT 1 FROM ${table.name}
               WHERE CAST(CAST(${column.name} COLLATE ${column.collation} AS varchar(max)) AS nvarchar(max))
                         COLLATE Latin1_General_BIN2
                     <> CAST(${column.name} AS nvarchar(max)) COLLATE Latin1_General_BIN2)
        THROW ${errors.TABLE_MISFIT}, ${message(table.name.plain + ": " + column.name.text + " holds characters that the code page of " + column.collation + " lacks. Choose a collation with the code page that it has now.")}, 1;
</@quoted>);
</#if>
<#if !dialect.altersNullability>
ALTER TABLE ${table.name} ALTER COLUMN ${column.name} ${column.collatedType};
<#elseif table.isAdopted>
-- ALTER COLUMN would reset the collation and the nullability that the table's owner chose.
SELECT @Sql = ${literal("ALTER TABLE " + table.name + " ALTER COLUMN " + column.name + " " + column.type)}
    + ${retyped.changesCollation?then(literal(" COLLATE " + column.collation!), "COALESCE(N' COLLATE ' + collation_name, N'')")} + CASE WHEN is_nullable = 1 THEN N' NULL' ELSE N' NOT NULL' END
FROM sys.columns WHERE object_id = OBJECT_ID(${table.name.literal}) AND name = ${column.name.literal};
EXEC (@Sql);
<#else>
ALTER TABLE ${table.name} ALTER COLUMN ${column.declaration};
</#if>
</#macro>

<#macro add table column>
<#local id = table.name.name.literal>
<#if table.isAuxiliary>
ALTER TABLE ${table.name} ADD ${column.declaration};
<#else>
IF COL_LENGTH(${table.name.literal}, ${column.name.literal}) IS NULL
    ALTER TABLE ${table.name} ADD <@ddl.column table column/>;
<#if !table.owner.isAdopted>
ELSE IF NOT EXISTS (SELECT 1 FROM ${etl}.[KeptColumn] WHERE TableName = ${id} AND ColumnName = ${column.name.literal})
    THROW ${errors.TABLE_MISFIT}, ${message(table.name.plain + " already has a column " + column.name.text + " that no model declared. Loads would overwrite it: choose another name.")}, 1;
</#if>
DELETE FROM ${etl}.[KeptColumn] WHERE TableName = ${id} AND ColumnName = ${column.name.literal};
</#if>
</#macro>

<#macro alter a>
<#local table = a.table>
<#list a.droppedIndexes as index>
<#if index.isPrimaryKey>
ALTER TABLE ${table.name} DROP CONSTRAINT ${index.name};
<#else>
DROP INDEX IF EXISTS ${index.name} ON ${table.name};
</#if>
</#list>
<#if a.unpartitioning??>
-- A column cannot be altered while the table is partitioned by it.
<@ddl.findDefaultFilegroup [a.unpartitioning]/>
<@ddl.move table a.unpartitioning/>
</#if>
<#list a.leaving as column>
<#if table.isAuxiliary>
ALTER TABLE ${table.name} DROP COLUMN ${column};
<#else>
INSERT INTO ${etl}.[KeptColumn] (TableName, ColumnName) VALUES (${table.name.name.literal}, ${column.literal});
</#if>
</#list>
<#list a.renames as rename>
EXEC sp_rename ${argument(table.name + "." + rename.from)}, ${argument(rename.to.name.text)}, 'COLUMN';
<#if rename.to.defaultValue?? && dialect.keepsDefaultNames && !table.owner.isAdopted>
EXEC sp_rename ${argument(table.name.schema + "." + table.defaultName(rename.from))}, ${argument(table.defaultName(rename.to.name).text)}, 'OBJECT';
</#if>
</#list>
<#list a.widened as retyped>
<@widen table retyped/>
</#list>
<#list a.added as column>
<@add table column/>
</#list>
</#macro>

<#-- The statements that name new columns. -->
<#macro complete change>
<#local t = change.install.target>
<#if change.unknownValues??>
UPDATE ${t.name}
SET ${change.unknownValues.sets}
WHERE ${t.surrogate} = ${t.unknownKey};
</#if>
<#if change.recomputed??>
UPDATE o
SET ${change.recomputed.recomputed.sets}
FROM ${t.name} AS o
INNER JOIN (SELECT ${change.recomputed.day.selects}
            FROM (SELECT ${change.recomputed.standard.selects}
                  FROM ${t.name} AS d
                  WHERE ${t.isNotUnknown("d")}) AS c) AS n
    ON ${t.surrogate.of("n")} = ${t.surrogate.of("o")};
</#if>
<#list change.alterations as a>
<@ddl.findDefaultFilegroup a.builtIndexes/>
<#if a.carrier??>
<@ddl.move a.table a.carrier/>
</#if>
<#list a.createdIndexes as index>
<@ddl.createIndex a.table index/>
</#list>
</#list>
</#macro>

<#macro keepRecords change>
<#local id = change.install.target.id, ofTable = "BackfillId IN (SELECT BackfillId FROM " + etl + ".[Backfill] WHERE TableName = " + id + ")">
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

<@c.stopOnError/>

-- ===== alter =====
<@once "Earlier runs can no longer be undone. The journal starts anew, in the shape of the new model.">
<#list m.droppedJournals as journal>
DROP TABLE IF EXISTS ${journal.name};
</#list>
DELETE FROM ${etl}.[UndoState];
DELETE FROM ${etl}.[UndoReject];
</@once>
<#if m.droppedModules?has_content || m.droppedForeignKeys?has_content || m.droppedTables?has_content>
<@once "Objects of Starsmith's own that the new model does not have.">
<#list m.droppedModules as module>
DROP ${module.kind} IF EXISTS ${module.name};
</#list>
<#list m.droppedForeignKeys as constraint>
IF EXISTS (SELECT 1 FROM sys.foreign_keys
           WHERE parent_object_id = OBJECT_ID(${constraint.table.name.literal}) AND LOWER(name) = LOWER(${constraint.key.name.literal}))
    ALTER TABLE ${constraint.table.name} DROP CONSTRAINT ${constraint.key.name};
</#list>
<#list m.droppedTables as table>
DROP TABLE IF EXISTS ${table.name};
DELETE FROM ${etl}.[TableState] WHERE TableName = ${table.name.name.literal};
</#list>
</@once>
</#if>
<#list m.changes?filter(change -> change.hasStatements) as change>
<@once change.install.table.name.plain>
<#if change.install.isAdopted>
DECLARE @Sql nvarchar(max);
</#if>
<#list change.alterations as a>
<@alter a/>
</#list>
<#if change.unknownValues?? || change.recomputed?? || change.alterations?filter(a -> a.builtIndexes?has_content)?has_content>
<@c.deferred><@complete change/></@c.deferred>
</#if>
<@keepRecords change/>
</@once>
</#list>
