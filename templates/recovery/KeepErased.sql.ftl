<#-- Context: Recovery -->
<#import "/common.ftl" as c>
<#import "/recovery/erased.ftl" as erased>

<#macro count name>
INSERT INTO #Cleared (TableName, RowsCleared) VALUES (${name}, ROWCOUNT_BIG());
</#macro>

<#macro clear e name columns members hasHash>
<#local t = e.target, isErased = "EXISTS (SELECT 1 FROM " + members + " AS e WHERE " + e.key.same("e", "o") + ")">
<#local isMember = isErased + (name == t.name)?then(" AND " + t.isNotUnknown("o"), "")>
UPDATE o SET ${columns.sets}
FROM ${name} AS o WHERE ${isMember};
<@count name.name.literal/>
<#if hasHash>
UPDATE o SET ${t.rowHash} = ${e.shape.hash("o")}
FROM ${name} AS o WHERE ${t.rowHash.of("o")} IS NOT NULL AND ${isMember};
</#if>
</#macro>

<#-- The rows r of a control table whose JSON is that of an erased member, or has no key that can be read. The body narrows the latter. -->
<#macro rowsIn e table members>
FROM ${etl}.[${table}] AS r
CROSS APPLY ${e.opened("CASE WHEN r.TableName = @TableName THEN r.RowData END")} AS j
CROSS APPLY (SELECT ${e.parsedJson.selects}) AS k
WHERE r.TableName = @TableName
  AND (EXISTS (SELECT 1 FROM ${members} AS e WHERE ${e.key.same("e", "k")})
       OR NOT (${e.key.isKnown("k")})
<#nested>
      );
</#macro>

<#macro dimension e members>
<#local t = e.target>
SELECT * INTO ${members}
FROM <@erased.members e "(@ErasureId IS NULL OR p0.ErasureId = @ErasureId)"/> AS e;
<#list it.installsOf(e.shape)?map(install -> install.table)?filter(table -> !e.stored(table).isEmpty) as table>
<#local hasHash = !table.isAuxiliary && e.shape.hash("o")??>

<@clear e table.name e.stored(table) members hasHash/>
<#if it.journals.of(table.name)??>
<@clear e it.journals.of(table.name).name e.stored(table) members hasHash/>
</#if>

-- A column that has left the model may have been personal.
SET @Column = N'';
WHILE @ErasureId IS NOT NULL
BEGIN
    SET @Column = (SELECT MIN(ColumnName) FROM ${etl}.[KeptColumn]
                   WHERE TableName = ${table.name.name.literal} AND ColumnName > @Column);
    IF @Column IS NULL BREAK;
    IF EXISTS (SELECT 1 FROM sys.columns
               WHERE object_id = OBJECT_ID(${table.name.literal}) AND LOWER(name) = LOWER(@Column) AND is_nullable = 1)
    BEGIN
        SET @Sql = N'UPDATE o SET ' + QUOTENAME(@Column) + <@quoted> = NULL FROM ${table.name} AS o
            WHERE EXISTS (SELECT 1 FROM ${members} AS e WHERE ${e.key.same("e", "o")});</@quoted>;
        EXEC sp_executesql @Sql;
    END;
END;
</#list>

-- A reject from before a key column was renamed is known by its BusinessKey.
UPDATE r
SET RowData = <@erased.json e/><#nt>
<@rowsIn e "Reject" members>
      AND EXISTS (SELECT 1 FROM ${members} AS e
                  WHERE CHARINDEX(${e.keyText("e")} + N' | ', r.BusinessKey + N' | ') = 1)
</@rowsIn>
<@count "N'Reject'"/>
DELETE r
<@rowsIn e "FailedRow" members/>
<@count "N'FailedRow'"/>
DELETE v FROM ${etl}.[FixedViolation] AS v
WHERE v.TableName = @TableName
  AND EXISTS (SELECT 1 FROM ${members} AS e WHERE ${e.keyText("e")} = v.BusinessKey)
  AND v.ColumnName NOT IN (${list(t.table.columns?filter(column -> !column.isPersonal)?map(column -> literal(column.name)) + e.shape.links?map(link -> link.column.literal))});
<@count "N'FixedViolation'"/>
</#macro>

<@c.procedure "${etl}.[KeepErased]" "Clears the personal columns of a dimension's erased members, wherever they are stored.\nErase calls it for one member. After a migration it is called for all.">
    @TableName nvarchar(128),
    @ErasureId bigint = NULL,   -- with this, the rows are counted in a result
    @Rows bigint = NULL OUTPUT
AS
BEGIN
<@indent>
SET NOCOUNT ON;
SET XACT_ABORT ON;
IF NOT EXISTS (SELECT 1 FROM ${etl}.[Erasure] WHERE TableName = @TableName) RETURN;
<#list it.erasures>

CREATE TABLE #Cleared (TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL, RowsCleared bigint NOT NULL);
DECLARE @Column nvarchar(128), @Sql nvarchar(max)<#if dialect.leavesTransactionsOpen>, @Open int = @@TRANCOUNT + 1</#if>;
BEGIN TRANSACTION;
<#items as e>

<@c.block "@TableName = " + e.target.id><@dimension e "#Erased" + e?counter/></@c.block>
</#items>
<#if dialect.leavesTransactionsOpen>
WHILE @@TRANCOUNT > @Open COMMIT TRANSACTION;   -- a failed TRY_CAST can leave one open
</#if>

-- Neither may a hash give a value away, nor an error that quotes a row or a value.
UPDATE ${etl}.[Reject] SET RowHash = CAST(HASHBYTES('SHA2_256', RowData) AS binary(32))
WHERE TableName = @TableName AND RowHash <> CAST(HASHBYTES('SHA2_256', RowData) AS binary(32));
INSERT INTO #Cleared (TableName, RowsCleared)
SELECT N'LoadLog', COUNT_BIG(*)
FROM ${etl}.[LoadLog] AS l INNER JOIN ${etl}.[Erasure] AS e ON e.TableName = l.TableName AND e.ErasureId = @ErasureId
WHERE CHARINDEX(N' At key ' + e.BusinessKey + N': ', l.ErrorMessage) > 0;
UPDATE ${etl}.[LoadLog] SET ErrorMessage = LEFT(ErrorMessage, CHARINDEX(N' The row: ', ErrorMessage))
WHERE TableName = @TableName AND CHARINDEX(N' The row: ', ErrorMessage) > 0;
UPDATE ${etl}.[LoadLog] SET ErrorMessage = N'An erasure has removed this message, which may have quoted a value.'
WHERE TableName = @TableName AND ErrorMessage IS NOT NULL AND COALESCE(ErrorNumber, 0) <= ${errors.LOAD_FAILED};

UPDATE ${etl}.[Erasure] SET ManifestId = (SELECT MAX(ManifestId) FROM ${etl}.[Manifest])
WHERE TableName = @TableName AND (@ErasureId IS NULL OR ErasureId = @ErasureId);
COMMIT TRANSACTION;

SET @Rows = (SELECT SUM(RowsCleared) FROM #Cleared);
IF @ErasureId IS NOT NULL
    SELECT TableName, RowsCleared FROM #Cleared WHERE RowsCleared > 0 ORDER BY TableName;
</#list>
</@indent>
END;
</@c.procedure>
