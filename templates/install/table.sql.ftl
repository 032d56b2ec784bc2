<#-- Context: Install -->
<#import "/common.ftl" as c>
<#import "/install/ddl.ftl" as ddl>
<#assign table = it.table>
<@batch>
<#if table.isAuxiliary>
${comment("What the load of " + table.owner.id + " remembers of its source. It cannot be rebuilt once the source has purged rows.")}
<#elseif table.owner.description??>
${comment(table.owner.description)}
</#if>
<#assign id = table.name.name.literal, isNew = "NOT EXISTS (SELECT 1 FROM " + etl + ".[TableState] WHERE TableName = " + id + ")">
<#assign recreates = !it.isAdopted && !table.isAuxiliary>
IF ${recreates?then("OBJECT_ID(" + table.name.literal + ") IS NULL", isNew)}
BEGIN
<@indent>
<#if it.isAdopted>
-- The table exists, and has been checked. It gets what loads need, and no row is rewritten.
<#list it.ownColumns as column>
IF COL_LENGTH(${table.name.literal}, ${column.name.literal}) IS NULL
    ALTER TABLE ${table.name} ADD ${column.declaration};
</#list>
<@c.deferred>
<@ddl.createIndexes table/>
<#if it.unknownMember??>
IF NOT EXISTS (SELECT 1 FROM ${table.name} WHERE ${it.target.surrogate} = ${it.target.unknownKey})
BEGIN
<@indent><@ddl.unknownMember it/></@indent>
END;
</#if>
</@c.deferred>
<#else>
<@ddl.createTable table/>
<@ddl.createIndexes table/>
<#if it.unknownMember??>

-- The unknown member, which a NULL reference points at.
<@ddl.unknownMember it/>
</#if>
</#if>

<#if recreates>
-- If the table was dropped by hand, its next load finds it empty.
DELETE FROM ${etl}.[KeptColumn] WHERE TableName = ${id};
IF ${isNew}
    INSERT INTO ${etl}.[TableState] (TableName) VALUES (${id});
<#else>
INSERT INTO ${etl}.[TableState] (TableName) VALUES (${id});
</#if>
</@indent>
END;
</@batch>
