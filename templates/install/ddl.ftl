<#-- Single DDL statements. Contexts: TableDef, ColumnDef, IndexDef -->

<#macro column table c>${c.declaration}<#if c.defaultValue??> CONSTRAINT ${table.defaultName(c.name)} DEFAULT (${c.defaultValue})</#if></#macro>

<#macro primaryKey i>CONSTRAINT ${i.name} PRIMARY KEY<#if dialect.hasStorageOptions> ${i.isClustered?then("CLUSTERED", "NONCLUSTERED")}</#if> (${i.columns?join(", ")})${i.options}</#macro>

<#macro createTable table>
CREATE TABLE ${table.name} (
<#list table.columns as c>
    <@column table c/><#if c?has_next || table.primaryKey??>,</#if>
</#list>
<#if table.primaryKey??>
    <@primaryKey table.primaryKey/>${table.primaryKey.placement.clause}
</#if>
)${table.placement.clause};
</#macro>

<#-- A statement, without its ON clause. -->
<#macro index table i>
<#if i.isPrimaryKey>
ALTER TABLE ${table.name} ADD <@primaryKey i/><#rt>
<#elseif i.isColumnstore>
CREATE CLUSTERED COLUMNSTORE INDEX ${i.name} ON ${table.name}<#rt>
<#else>
CREATE <#if i.isUnique>UNIQUE </#if><#if i.isClustered>CLUSTERED </#if>INDEX ${i.name}
    ON ${table.name} (${i.columns?join(", ")})<#if i.included?has_content> INCLUDE (${i.included?join(", ")})</#if><#if i.filter??> WHERE ${i.filter}</#if>${i.options}<#rt>
</#if>
</#macro>

<#-- Comes once in a batch, before these indexes are created. -->
<#macro findDefaultFilegroup indexes>
<#if indexes?filter(i -> i.placement.isLookedUp)?has_content>
-- To an index, ON [default] means the table's own place. So the default filegroup is named.
DECLARE @OnDefault nvarchar(300);
SELECT @OnDefault = N' ON ' + QUOTENAME(name) FROM sys.filegroups WHERE is_default = 1 AND type = 'FG';
</#if>
</#macro>

<#-- A condition: the table's rows are a heap (0), a clustered index (1) or a columnstore (5). -->
<#function isStoredAs table type>
<#return "EXISTS (SELECT 1 FROM sys.indexes WHERE object_id = OBJECT_ID(" + table.name.literal + ") AND type = " + type + ")">
</#function>

<#function cannotBeColumnstore table>
<#return table.name.plain + " has a clustered index, so it cannot become a columnstore: remove `storage: columnstore`, or make that index nonclustered">
</#function>

<#macro createIndex table i>
<#if i.isColumnstore && table.isAdopted>
IF ${isStoredAs(table, 1)}
    THROW ${errors.TABLE_MISFIT}, ${message(cannotBeColumnstore(table) + ".")}, 1;
IF ${isStoredAs(table, 0)}
    <@index table i/>;
<#elseif declares || !i.placement.isLookedUp>
<@index table i/>${i.placement.clause};
<#elseif i.placement.dependsOnRows>
-- A unique index cannot lie with rows that are partitioned by a column outside its key.
IF EXISTS (SELECT 1 FROM sys.index_columns
           WHERE object_id = OBJECT_ID(${table.name.literal}) AND index_id <= 1 AND partition_ordinal = 1
             AND COL_NAME(object_id, column_id) NOT IN (${i.columns?map(name -> name.literal)?join(", ")}))
<@indent>EXEC (<@quoted><@index table i/></@quoted> + @OnDefault);
</@indent>
ELSE
<@indent><@index table i/>;
</@indent>
<#else>
EXEC (<@quoted><@index table i/></@quoted> + @OnDefault);
</#if>
</#macro>

<#-- Moves a heap. -->
<#macro carry table carrier>
-- A clustered index takes the rows to their new place, where they stay when it is dropped.
<@createIndex table carrier/>
DROP INDEX ${carrier.name} ON ${table.name};
</#macro>

<#-- Moves a table on which Starsmith has no clustered index. An adopted one may have its owner's. -->
<#macro move table carrier>
<#local to = carrier.placement>
<#if table.isAdopted>
IF NOT EXISTS (SELECT 1 FROM sys.indexes AS i
               INNER JOIN sys.data_spaces AS d ON d.data_space_id = i.data_space_id
<#if to.column??>
               INNER JOIN sys.index_columns AS c
                   ON c.object_id = i.object_id AND c.index_id = i.index_id AND c.partition_ordinal = 1
                  AND COL_NAME(c.object_id, c.column_id) = ${to.column.literal}
</#if>
               WHERE i.object_id = OBJECT_ID(${table.name.literal}) AND i.index_id <= 1 AND <#if to.isNamed>d.name = ${to.space.literal}<#else>d.type = 'FG'</#if>)
BEGIN
    IF NOT ${isStoredAs(table, 0)}
        THROW ${errors.TABLE_MISFIT}, ${message(table.name.plain + " has a clustered index that Starsmith did not create. Rebuild it on " + to.words + ", with DROP_EXISTING, and upgrade again.")}, 1;
<@indent><@carry table carrier/></@indent>
END;
<#else>
<@carry table carrier/>
</#if>
</#macro>

<#macro createIndexes table>
<@findDefaultFilegroup table.indexes/>
<#if table.isAdopted && table.isColumnstore && table.placement.isNamed>
IF ${isStoredAs(table, 0)}
BEGIN
<@indent><@carry table table.carrier(table.placement)/></@indent>
END;
</#if>
<#list table.indexes?filter(i -> !i.isPrimaryKey) as i>
<@createIndex table i/>
</#list>
</#macro>

<#macro addForeignKey table k>
ALTER TABLE ${table.name} ADD CONSTRAINT ${k.name}
    FOREIGN KEY (${k.column}) REFERENCES ${k.table} (${k.key});
</#macro>

<#macro identityInsert table state>
<#if table.hasIdentity><@writeIdentity table.name state/></#if>
</#macro>

<#macro writeIdentity name state>
<#if dialect.identitySetting(name)??>
IF pg_catalog.set_config('babelfishpg_tsql.identity_insert', ${argument(state + dialect.identitySetting(name))}, false) IS NULL PRINT N'IDENTITY_INSERT is not ${state}';
<#else>
SET IDENTITY_INSERT ${name} ${state?upper_case};
</#if>
</#macro>

<#-- Context: Install -->
<#macro unknownMember install>
<#local table = install.table, row = install.unknownMember>
<@identityInsert table "on"/>
INSERT INTO ${table.name}
       (${row.names})
VALUES (${row.values});
<@identityInsert table "off"/>
</#macro>
