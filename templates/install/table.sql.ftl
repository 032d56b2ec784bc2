<#-- Context: Install -->
<#import "/common.ftl" as c>
<#import "/install/ddl.ftl" as ddl>
<#assign table = it.table>

<#macro outnumber t>
<#local log = settings.loadLog>
-- Load ids go on from those that the table holds, so that no undo or check takes its rows for a load's.
DECLARE @Highest bigint = (SELECT MAX(Id) FROM (SELECT MAX(${t.createdLoadId}) AS Id FROM ${t.name}
                                                UNION ALL SELECT MAX(${t.updatedLoadId}) FROM ${t.name}) AS ids);
IF @Highest > (SELECT COALESCE(MAX(LoadId), 0) FROM ${log})
BEGIN
<@indent>
<@ddl.writeIdentity log "on"/>
INSERT INTO ${log} (LoadId, RunId, TableName, Kind, Clock, StartedAt, Status)
VALUES (@Highest, 0, N'', '', '0001-01-01', '0001-01-01', '');
<@ddl.writeIdentity log "off"/>
DELETE FROM ${log} WHERE LoadId = @Highest;
</@indent>
END;
</#macro>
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
-- The table exists, and has been checked. It gets what loads need, and no value that it holds changes.
<#list it.ownColumns as column>
IF COL_LENGTH(${table.name.literal}, ${column.name.literal}) IS NULL
    ALTER TABLE ${table.name} ADD <@ddl.column table column/>;
</#list>
<@c.deferred>
<#if it.target.hasMemberFlags>
<#assign deleted = it.target.deletedFlag, inferred = it.target.inferredFlag>
UPDATE ${table.name} SET ${deleted} = COALESCE(${deleted}, 0), ${inferred} = COALESCE(${inferred}, 0)
WHERE ${deleted} IS NULL OR ${inferred} IS NULL;
</#if>
<#if !it.filled.isEmpty>
UPDATE o SET ${it.filled.sets}
FROM ${table.name} AS o;
<#if it.target.isFact>
IF EXISTS (SELECT 1 FROM ${table.name} WHERE ${it.target.key?map(part -> part + " IS NULL")?join(" OR ")})
<@c.fail errors.TABLE_MISFIT table.name.plain + " has a row with NULL in its grain. Correct `adopted_from`, or the `grain`."/>
</#if>
</#if>
<@outnumber it.target/>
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
<#if dialect.spendsSeed && table.hasIdentity && it.target.unknownKey?string?matches("-.*|0")>
-- That insert has used up the first key.
IF (SELECT pg_catalog.setval(pg_catalog.pg_get_serial_sequence(CAST(CAST(a.attrelid AS regclass) AS text), CAST(a.attname AS text)), 1, false)
    FROM pg_catalog.pg_attribute AS a
    WHERE a.attrelid = CAST(OBJECT_ID(${table.name.literal}) AS oid) AND CAST(a.attidentity AS text) <> '') IS NULL
    PRINT N'The first key will be 2';
</#if>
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
