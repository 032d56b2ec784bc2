<#import "/common.ftl" as c>
<@c.procedure "${etl}.[CheckLineage]" "Stops an upgrade that brings back a name, if it was written without knowing that name's past.">
    @Table nvarchar(600),
    @TableName nvarchar(128),
    @Kind varchar(9),
    @Name nvarchar(128),
    @Column nvarchar(128),   -- NULL for a table
    @Known varchar(64)       -- the start of the model hash from which it went; NULL if it is taken to be new
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @Event varchar(8), @Hash char(64), @Message nvarchar(max);
    SELECT TOP (1) @Event = l.Event, @Hash = m.ModelHash
    FROM ${etl}.[Lineage] AS l
    INNER JOIN ${etl}.[Manifest] AS m ON m.ManifestId = l.ManifestId
    WHERE l.TableName = @TableName AND l.Kind = @Kind AND LOWER(l.Name) = LOWER(@Name) AND l.Event <> 'restated'
    ORDER BY l.LineageId DESC;

    -- What has been dropped since has no past to protect.
    DECLARE @IsKept bit = CASE
        WHEN @Column IS NULL AND OBJECT_ID(@Table) IS NOT NULL
             AND EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = @TableName) THEN 1
        WHEN COL_LENGTH(@Table, @Column) IS NOT NULL
             AND EXISTS (SELECT 1 FROM ${etl}.[KeptColumn] WHERE TableName = @TableName AND LOWER(ColumnName) = LOWER(@Column)) THEN 1
        ELSE 0 END;
    IF (@IsKept = 1 OR @Event = 'renamed') AND (@Known IS NULL OR @Hash NOT LIKE @Known + '%')
    BEGIN
        SET @Message = CONCAT(@TableName, N': this warehouse has had the ', @Kind, N' ', @Name,
            N' before, and this script does not know as what. Write it again with `starsmith migrate --url`.',
            N' If it was written so, the name belongs to kept data of another sort: choose another name.');
        EXEC ${etl}.[Fail] ${errors.MIGRATION_REFUSED}, @Message;
    END;
END;
</@c.procedure>
