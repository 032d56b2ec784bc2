<#-- Context: MigrationRenderer.Context -->
<#import "/common.ftl" as c>
<#import "/install/ddl.ftl" as ddl>
<#import "/migrate/guard.ftl" as guard>
<#import "/migrate/records.ftl" as records>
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

<#macro rename table from to>
<#if !table.isAuxiliary && !from.matches(to.name.text)>
<@c.failIf "COL_LENGTH(" + table.name.literal + ", " + to.name.literal + ") IS NOT NULL" errors.MIGRATION_REFUSED
    table.name.plain + ": " + from.text + " cannot become " + to.name.text + ", since the table keeps a column of that name. Rename or drop that one, or choose another name."/>
</#if>
EXEC sp_rename ${argument(table.name + "." + from)}, ${argument(to.name.text)}, 'COLUMN';
<#if to.defaultValue?? && dialect.keepsDefaultNames && !table.owner.isAdopted>
EXEC sp_rename ${argument(table.name.schema + "." + table.defaultName(from))}, ${argument(table.defaultName(to.name).text)}, 'OBJECT';
</#if>
</#macro>

<#macro add a column>
<#local table = a.table, id = table.name.name.literal, back = a.returnOf(column)!"">
<#if table.isAuxiliary>
ALTER TABLE ${table.name} ADD ${column.declaration};
<#return>
</#if>
IF COL_LENGTH(${table.name.literal}, ${column.name.literal}) IS NULL
    ALTER TABLE ${table.name} ADD <@ddl.column table column/>;
<#if !table.owner.isAdopted>
<#-- A column that Starsmith works out itself can be taken up whether or not its past is known. -->
<#local mayBeKept = back?has_content || !a.isDeclared(column)>
ELSE<#if mayBeKept> IF NOT EXISTS (SELECT 1 FROM ${etl}.[KeptColumn] WHERE TableName = ${id} AND ColumnName = ${column.name.literal})</#if>
<@c.fail errors.TABLE_MISFIT table.name.plain + " already has a column " + column.name.text + " that " + mayBeKept?then("no model declared", "no model declared as this one") + ". Loads would overwrite it: choose another name."/>
</#if>
<#if back?has_content && back.retyped??>
<@widen table back.retyped/>
</#if>
DELETE FROM ${etl}.[KeptColumn] WHERE TableName = ${id} AND ColumnName = ${column.name.literal};
</#macro>

<#-- The steps up to the renames. Babelfish shows a new name only to the next batch. -->
<#macro clear a>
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
<#list a.renames as each>
<@rename table each.from each.to/>
</#list>
<#list a.renamedReturns as back>
<@c.block "COL_LENGTH(" + table.name.literal + ", " + back.from.literal + ") IS NOT NULL">
<@rename table back.from back.to/>
DELETE FROM ${etl}.[KeptColumn] WHERE TableName = ${table.name.name.literal} AND ColumnName IN (${back.from.literal}, ${back.to.name.literal});
INSERT INTO ${etl}.[KeptColumn] (TableName, ColumnName) VALUES (${table.name.name.literal}, ${back.to.name.literal});
</@c.block>
</#list>
</#macro>

<#macro extend a>
<#list a.widened as retyped>
<@widen a.table retyped/>
</#list>
<#list a.added as column>
<@add a column/>
</#list>
</#macro>

<#-- A table that returns may have been dropped, and is then created below. -->
<#macro ifThere change table>
<@c.block change.hasLeft?then("OBJECT_ID(" + table.name.literal + ") IS NOT NULL", "")><#nested></@c.block>
</#macro>

<#-- The statements on the table's rows, which name new columns. -->
<#macro complete change>
<#local t = change.install.target>
<#list change.dangling as link>
-- A merge or a rebuild may have removed a row while this reference was away. The backfill looks its member up again.
UPDATE o
SET ${link.pointingNowhere.sets}
FROM ${t.name} AS o
WHERE ${link.column.of("o")} <> ${link.dimension.unknownKey}
  AND NOT EXISTS (SELECT 1 FROM ${link.dimension.name} AS d WHERE ${link.dimension.surrogate.of("d")} = ${link.column.of("o")});
</#list>
<#if change.unknownValues??>
UPDATE ${t.name}
SET ${change.unknownValues.sets}
WHERE ${t.surrogate} = ${t.unknownKey};
</#if>
<#if change.inferredValues??>
UPDATE ${t.name}
SET ${change.inferredValues.sets}
WHERE ${t.inferredFlag} = 1;
</#if>
<#if change.recomputed??>
UPDATE o
SET ${change.recomputed.recomputed.sets}
FROM ${t.name} AS o
INNER JOIN (SELECT ${change.recomputed.day.selects}
            FROM (SELECT ${change.recomputed.standard.selects}
                  FROM (SELECT ${t.keyOf("d")} AS [Date] FROM ${t.name} AS d WHERE ${t.isNotUnknown("d")}) AS d) AS c) AS n
    ON ${t.surrogate.of("n")} = ${t.surrogate.of("o")};
</#if>
</#macro>

<#macro build a>
<@ddl.findDefaultFilegroup a.builtIndexes/>
<#if a.carrier??>
<@ddl.move a.table a.carrier/>
</#if>
<#list a.createdIndexes as index>
<@ddl.createIndex a.table index/>
</#list>
</#macro>

<@c.stopOnError/>

-- ===== alter =====
<#if m.premises?has_content>
<@once "The names that come into the model, and what this script knows of their past."><@records.check m/></@once>
</#if>
<#if !m.erasures.isEmpty>
<@once "Erased members stay erased."><@records.keepErased m.erasures/></@once>
</#if>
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
<#list change.alterations?filter(a -> a.addsAfterRenaming)>
<@once change.install.table.name.plain + ": new names">
<#items as a><@ifThere change a.table><@clear a/></@ifThere></#items>
</@once>
</#list>
<@once change.install.table.name.plain>
<#if change.install.isAdopted>
DECLARE @Sql nvarchar(max);
</#if>
<#list change.alterations as a>
<@ifThere change a.table>
<#if !a.addsAfterRenaming><@clear a/></#if>
<@extend a/>
<#if a.builtIndexes?has_content><@c.deferred><@build a/></@c.deferred></#if>
</@ifThere>
</#list>
<#if change.unknownValues?? || change.recomputed?? || change.dangling?has_content>
<@ifThere change change.install.table><@c.deferred><@complete change/></@c.deferred></@ifThere>
</#if>
<@records.keep change/>
</@once>
</#list>
<#if m.entries?has_content>
<@once "What later migrations must remember of this one."><@records.remember m/></@once>
</#if>
