<#import "/common.ftl" as c>
<#import "/operations/exclusive.ftl" as exclusive>
<@c.procedure "${etl}.[CancelBackfill]" "Gives up a table's unfinished backfills, so that it loads again. Rows that were not reached keep\nNULL or the unknown key until a load writes them.">
    @TableName nvarchar(128)
AS
BEGIN
    EXEC ${etl}.[RequireTable] @TableName;

<@exclusive.change>
UPDATE ${etl}.[Backfill] SET Status = 'cancelled' WHERE TableName = @TableName AND Status IN ('pending', 'filling');
DECLARE @Cancelled bigint = ROWCOUNT_BIG();
</@exclusive.change>

    IF @Cancelled = 0
        THROW ${errors.BAD_ARGUMENT}, N'That table has no unfinished backfill.', 1;

    -- The staging table holds source rows. A caller without DDL rights leaves it to the next backfill.
    DECLARE @Drop nvarchar(1000) = ${literal("DROP TABLE IF EXISTS " + etl + ".")} + QUOTENAME(N'Staged' + @TableName);
    SET XACT_ABORT OFF;
    BEGIN TRY
        EXEC (@Drop);
    END TRY
    BEGIN CATCH
        PRINT N'The staging table was not dropped: ' + ERROR_MESSAGE();
    END CATCH;

    SELECT @Cancelled AS BackfillsCancelled;
END;
</@c.procedure>
