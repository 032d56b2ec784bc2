<#-- Context: Recovery -->
<#import "/common.ftl" as c>
<@c.procedure "${etl}.[Preview]" "Runs the loads of LoadAll in one transaction, returns their counts, failed checks and a sample\nof old and new values, and rolls back. It holds the loads' locks until then.">
    @TableName nvarchar(128) = NULL,   -- NULL is every table whose source is on this server
    @At datetime2 = NULL,
    @Resync bit = 0,
    @AllowMassDelete bit = 0,
    @Accept nvarchar(4000) = NULL,
    @Rebuild bit = 0,
    @Range nvarchar(400) = NULL
AS
BEGIN
<@indent>
SET NOCOUNT ON;
SET XACT_ABORT ON;
EXEC ${etl}.[RequireTable] @TableName;

DECLARE @RunId bigint, @Position int = 0, @Next nvarchar(128);
CREATE TABLE #Preview (Position int NOT NULL, TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL);
<#list it.warehouse.steps?filter(step -> !step.isRemote)>
INSERT INTO #Preview (Position, TableName)
SELECT * FROM (VALUES
<#items as step>
    (${step?counter}, ${step.target.id})<#sep>,</#sep>
</#items>
) AS p (Position, TableName) WHERE @TableName IS NULL;
</#list>
IF @TableName IS NOT NULL INSERT INTO #Preview (Position, TableName) VALUES (1, @TableName);

EXEC ${etl}.[BeginRun] @At = @At OUTPUT, @RunId = @RunId OUTPUT;
BEGIN TRY
    BEGIN TRANSACTION;
    WHILE EXISTS (SELECT 1 FROM #Preview WHERE Position > @Position)
    BEGIN
        SELECT TOP (1) @Position = Position, @Next = TableName FROM #Preview WHERE Position > @Position ORDER BY Position;
        RAISERROR(N'Previewing %s', 0, 1, @Next) WITH NOWAIT;
        EXEC ${etl}.[RunLoad] @Next, @At, @Resync, @AllowMassDelete, @RunId, @Rebuild, @Accept, @Range;
    END;

    SELECT TableName, RowsInserted, RowsUpdated, RowsVersioned, RowsDeleted, RowsRejected, Checks
    FROM ${etl}.[LoadLog] WHERE RunId = @RunId ORDER BY LoadId;
    EXEC ${etl}.[ShowChanges] @RunId;
    ROLLBACK TRANSACTION;
END TRY
BEGIN CATCH
    IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
    EXEC ${etl}.[EndRun];
    THROW;
END CATCH;
EXEC ${etl}.[EndRun];
</@indent>
END;
</@c.procedure>
