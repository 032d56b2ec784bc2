<#-- Context: MigrationRenderer.BackfillContext -->
<#import "/common.ftl" as c>
<#import "/migrate/guard.ftl" as guard>
<#import "/migrate/stage.ftl" as stage>
<#import "/migrate/fill.ftl" as fill>
<#assign b = it.backfill, t = b.target, path = it.context.script(b, ".backfill")>
<@batch>
<@c.requireUtf8/>
IF NOT ${guard.isAt(it.context.deployment.modelHash)}
    THROW ${errors.OTHER_MANIFEST}, N'This backfill is for the manifest ${it.context.deployment.modelHash[0..11]}. Run upgrade.sql first.', 1;

-- A cancelled backfill may have left its staging table, whose columns the procedure would be compiled against.
IF OBJECT_ID(${b.stage.literal}, N'U') IS NOT NULL
BEGIN
    IF NOT EXISTS (SELECT 1 FROM ${etl}.[Backfill] WHERE TableName = ${t.id} AND Status = 'filling')
        DROP TABLE IF EXISTS ${b.stage};
END;
</@batch>
<@c.procedure b.procedure "Backfills " + b.description + " in " + t.name.plain + ". It opens no version or revision.\nThe script's last batch runs this procedure and drops it.">
    @BackfillId bigint,
    @LoadId bigint
AS
BEGIN
    SET NOCOUNT ON;
    SET XACT_ABORT ON;

    DECLARE @TableName nvarchar(128) = ${t.id}, @Rejected bigint = 0, @Done bigint, @Total bigint;

    IF EXISTS (SELECT 1 FROM ${etl}.[Backfill] WHERE BackfillId = @BackfillId AND Status = 'pending')
    BEGIN
<@indent by=8><@stage.stage b/></@indent>
    END;

    -- Each batch commits with the count of rows done, so a rerun starts where this one stopped.
    SELECT @Done = RowsDone, @Total = RowsStaged FROM ${etl}.[Backfill] WHERE BackfillId = @BackfillId;
    DECLARE @Upto bigint, @Progress nvarchar(400);
    WHILE @Done < @Total
    BEGIN
        SET @Upto = CASE WHEN @Done + ${b.batchSize} < @Total THEN @Done + ${b.batchSize} ELSE @Total END;
        BEGIN TRANSACTION;

<@indent by=8><@fill.fill b/></@indent>
        UPDATE ${etl}.[Backfill] SET RowsDone = @Upto WHERE BackfillId = @BackfillId;
        COMMIT TRANSACTION;

        IF @Upto * 20 / @Total > @Done * 20 / @Total
        BEGIN
            SET @Progress = CONCAT(N'backfilled ', @Upto, N' of ', @Total);
            RAISERROR(N'%s', 0, 1, @Progress) WITH NOWAIT;
        END;
        SET @Done = @Upto;
    END;

    BEGIN TRANSACTION;
    DROP TABLE ${b.stage};
<#if t.table.columns?filter(column -> column.isPersonal)?has_content>
    EXEC ${etl}.[KeepErased] @TableName;   -- the source may still hold what has been erased
</#if>
    UPDATE ${etl}.[Backfill] SET Status = 'done' WHERE BackfillId = @BackfillId;
    UPDATE ${etl}.[LoadLog]
    SET Status = 'succeeded', FinishedAt = SYSUTCDATETIME(), RowsInserted = 0, RowsUpdated = @Total,
        RowsVersioned = 0, RowsDeleted = 0, RowsRejected = @Rejected
    WHERE LoadId = @LoadId;
    COMMIT TRANSACTION;
END;
</@c.procedure>
<@batch>
SET NOCOUNT ON;
SET XACT_ABORT ON;
DECLARE @TableName nvarchar(128) = ${t.id}, @At datetime2, @RunId bigint, @LoadId bigint;
DECLARE @BackfillId bigint, @AfterLoadId bigint, @Message nvarchar(4000), @Number int;

-- Inside a run, the backfill and the loads that it starts share that run's clock.
DECLARE @RunLock nvarchar(255) = ${lockName("run")};
IF APPLOCK_MODE('public', @RunLock, 'Session') = 'Exclusive'
    SET @At = (SELECT TOP (1) Clock FROM ${etl}.[Run] WHERE FinishedAt IS NULL ORDER BY RunId DESC);
EXEC ${etl}.[BeginRun] '${it.context.deployment.modelHash}', @At OUTPUT, @RunId OUTPUT;
BEGIN TRY
    SELECT @BackfillId = BackfillId, @AfterLoadId = AfterLoadId
    FROM ${etl}.[Backfill]
    WHERE Script = ${literal(path)} AND Status IN ('pending', 'filling');

    IF @BackfillId IS NULL
        PRINT @TableName + N' has no backfill left to do.';
    ELSE
    BEGIN
<#list b.dimensions as d>
        IF NOT EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = ${d.id} AND LastLoadId > @AfterLoadId)
            EXEC ${etl}.[RunLoad] ${argument(d.table.id)}, @RunId = @RunId;

</#list>
        INSERT INTO ${etl}.[LoadLog] (RunId, TableName, Kind, Clock, StartedAt, Status)
        VALUES (@RunId, @TableName, 'backfill', @At, SYSUTCDATETIME(), 'running');
        SET @LoadId = SCOPE_IDENTITY();
<#if b.extract?? && !b.extract.isRemote>
        IF EXISTS (SELECT 1 FROM ${etl}.[Backfill] WHERE BackfillId = @BackfillId AND Status = 'pending')
            EXEC ${settings.serving("Inspect", t.table)};
</#if>
        EXEC ${b.procedure} @BackfillId, @LoadId;
    END;
    DROP PROCEDURE ${b.procedure};
END TRY
BEGIN CATCH
    SELECT @Number = ERROR_NUMBER(), @Message = ERROR_MESSAGE();
    IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
    EXEC ${etl}.[RecordFailure] @RunId, @TableName, @At, @Message, @Number;
    EXEC ${etl}.[EndRun];
    THROW;
END CATCH;
EXEC ${etl}.[EndRun];
</@batch>
