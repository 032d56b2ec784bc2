<#import "/common.ftl" as c>
<@c.procedure "${etl}.[PrepareLoad]" "Holds a table against the warehouse's records and its source's types,\nand says whether its load must be a resync.">
    @TableName nvarchar(128),
    @Resync bit OUTPUT,
    @Rebuild bit
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @Call nvarchar(1000) = ${literal("EXEC " + etl + ".[Verify")} + REPLACE(@TableName, N']', N']]') + N'] @Rebuild;';
    BEGIN TRY
        EXEC sp_executesql @Call, N'@Rebuild bit', @Rebuild;
    END TRY
    BEGIN CATCH
        DECLARE @Message nvarchar(max) = CONCAT(@TableName, N': a table of the warehouse is missing. ', ERROR_MESSAGE(),
            N' Run with --resync to create a fact again, or with --rebuild TABLE for a dimension.',
            N' Without the runner, run deploy.sql first.');
        IF ${dialect.caughtMissingTable} EXEC ${etl}.[Fail] ${errors.TABLE_LOST}, @Message;
        THROW;
    END CATCH;

    -- A calendar has no source.
    SET @Call = ${literal(etl + ".[Inspect")} + REPLACE(@TableName, N']', N']]') + N']';
    IF OBJECT_ID(@Call) IS NOT NULL
    BEGIN
        SET @Call = N'EXEC ' + @Call + N';';
        EXEC sp_executesql @Call;
    END;

    IF @Rebuild = 1 OR EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = @TableName AND ResyncDue = 1)
        SET @Resync = 1;
END;
</@c.procedure>
