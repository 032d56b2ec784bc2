<#-- Turns CDC on for one source table. Context: SourceSetUp.Captured -->
<#import "/common.ftl" as c>
<#import "/cdc/capture.ftl" as capture>

<#macro table captured role>
<#local table = captured.table, id = "OBJECT_ID(" + table.literal + ")">
${comment(table.plain + ", for " + captured.readers?map(reader -> reader.target.table.id)?join(", ") + ".")}
-- If its instance lacks a column, a second one is created beside it. Disable the older one only after
-- the upgrade, which drains it, and when no row of the warehouse's TableState names it any longer.
<@capture.declare/>
DECLARE @IsLacking bit = 0, @Gate nvarchar(128), @Sql nvarchar(max);
DECLARE @TextLimit int = (SELECT CAST(value_in_use AS int) FROM sys.configurations
                          WHERE name = N'max text repl size (B)' AND CAST(value_in_use AS int) NOT IN (-1, 2147483647));
<#list captured.readers as reader>

<@capture.findInstance reader.followed "" "" false/>
IF @IsComputed = 1 AND @Uncaptured IS NOT NULL
<@c.fail errors.SOURCE_NOT_SET_UP "CDC gives NULL for a computed column of " + table.plain + " that the model reads. Write its expression in `from`."/>
IF @Found IS NULL OR @Uncaptured IS NOT NULL SET @IsLacking = 1;
</#list>

-- Only the columns that the model reads are captured, and the primary key, which CDC demands.
<#local isNamed = captured.readers?map(reader -> "c.name IN (" + reader.followed.names + ")")?join("\nOR ")>
<#if captured.isTracked>
-- An update of other columns is not recorded. A view, a function or a computed column may read any.
DECLARE @ReadsAny bit = 0;
IF EXISTS (SELECT 1 FROM sys.objects
           WHERE type <> 'U' AND object_id IN (${captured.neighbours?map(name -> "OBJECT_ID(" + name.literal + ")")?join(",\n")}))
   OR EXISTS (SELECT 1 FROM sys.columns AS c
              WHERE c.object_id = ${id} AND c.is_computed = 1
                AND (${isNamed}))
    SET @ReadsAny = 1;
</#if>
DECLARE @Wanted TABLE (Id int NOT NULL, Name nvarchar(128) NOT NULL, IsLarge bit NOT NULL, IsKey bit NOT NULL);
INSERT INTO @Wanted (Id, Name, IsLarge, IsKey)
SELECT c.column_id, c.name, CASE WHEN ${isLarge?replace(" OR ", "\nOR ")} THEN 1 ELSE 0 END,
       CASE WHEN k.column_id IS NULL THEN 0 ELSE 1 END
FROM sys.columns AS c
LEFT JOIN sys.indexes AS i ON i.object_id = c.object_id AND i.is_primary_key = 1
LEFT JOIN sys.index_columns AS k
    ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.column_id = c.column_id AND k.key_ordinal > 0
WHERE c.object_id = ${id}
  AND (k.column_id IS NOT NULL OR c.is_computed = 0 AND (
<#if captured.isTracked>
       @ReadsAny = 1 OR
</#if>
<#if captured.isStarred>
       NOT (${isLarge}) OR   -- a query has a *
</#if>
       ${isNamed}));
<#if captured.isTracked>
IF NOT EXISTS (SELECT 1 FROM cdc.change_tables AS i
               WHERE i.source_object_id = ${id}
                 AND NOT EXISTS (SELECT Id FROM @Wanted WHERE IsKey = 0
                                 EXCEPT SELECT column_id FROM cdc.captured_columns WHERE object_id = i.object_id))
    SET @IsLacking = 1;
</#if>

-- An instance with a gating role shows its changes only to that role's members.
WHILE 1 = 1
BEGIN
    SET @Gate = (SELECT MIN(role_name) FROM cdc.change_tables
                 WHERE source_object_id = ${id} AND (@Gate IS NULL OR role_name > @Gate));
    IF @Gate IS NULL BREAK;
    SET @Sql = N'ALTER ROLE ' + QUOTENAME(@Gate) + ${literal(" ADD MEMBER " + role + ";")};
    IF EXISTS (SELECT 1 FROM sys.database_principals WHERE name = @Gate AND is_fixed_role = 1)
        PRINT N'A fixed role gates the changes. If the loader may have all its rights, run: ' + @Sql;
    ELSE IF @Gate NOT IN (N'public', ${role.literal})
        EXEC (@Sql);
END;

IF @IsLacking = 1
BEGIN
    IF (SELECT COUNT(*) FROM cdc.change_tables WHERE source_object_id = ${id}) > 1
<@indent by=4><@c.fail errors.SOURCE_NOT_SET_UP table.plain + " needs a new capture instance, and already has two, which is the limit. Disable one that nothing reads any longer, with sys.sp_cdc_disable_table."/></@indent>

    SELECT @Complaint = REPLACE(CONCAT(N'The model may read the large column ', Name, ${literal(" of " + table.plain + ". ")},
        N'Once it is captured, the source application cannot write more than ', @TextLimit, N' bytes to it. ',
        N'Lift the limit with EXEC sp_configure ''max text repl size'', -1; RECONFIGURE; ',
        N'or use `changes: change_tracking`, which has no such limit.'), N'%', N'%%')
    FROM @Wanted
    WHERE IsLarge = 1 AND @TextLimit IS NOT NULL;
    IF @Complaint IS NOT NULL THROW ${errors.SOURCE_NOT_SET_UP}, @Complaint, 1;

    DECLARE @Columns nvarchar(max), @Column int = (SELECT MIN(Id) FROM @Wanted);
    WHILE @Column IS NOT NULL
    BEGIN
        SELECT @Columns = CONCAT(@Columns + N',', QUOTENAME(Name)) FROM @Wanted WHERE Id = @Column;
        SET @Column = (SELECT MIN(Id) FROM @Wanted WHERE Id > @Column);
    END;

    -- A second instance is gated as the first is.
    SET @Gate = (SELECT MIN(role_name) FROM cdc.change_tables WHERE source_object_id = ${id});
    DECLARE @Instance nvarchar(100) = LEFT(${literal(table.schema.text + "_" + table.name.text)}, 98);
    IF EXISTS (SELECT 1 FROM cdc.change_tables WHERE capture_instance = @Instance) SET @Instance += N'_2';
    EXEC sys.sp_cdc_enable_table @source_schema = ${argument(table.schema.text)}, @source_name = ${argument(table.name.text)},
        @capture_instance = @Instance, @captured_column_list = @Columns, @role_name = @Gate, @supports_net_changes = 0;
    PRINT ${literal(table.plain + " is now captured, so TRUNCATE TABLE fails on it. Use DELETE.")};
END;

IF @TextLimit IS NOT NULL AND EXISTS (
    SELECT 1 FROM cdc.change_tables AS i
    INNER JOIN cdc.captured_columns AS k ON k.object_id = i.object_id
    INNER JOIN sys.columns AS c ON c.object_id = i.source_object_id AND c.column_id = k.column_id
    WHERE i.source_object_id = ${id} AND (${isLarge}))
    PRINT ${literal("An existing instance captures a large column of " + table.plain + ", ")}
        + N'so writes to it that exceed the option ''max text repl size'' fail.';
</#macro>

<#assign isLarge = "c.max_length = -1 OR TYPE_NAME(c.system_type_id) IN (N'text', N'ntext', N'image')">
