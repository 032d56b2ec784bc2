<#import "/common.ftl" as c>
<@c.procedure "${etl}.[RunLoad]" "The envelope around every load: lock, clock and log. It calls the table's procedure with a\n@LoadId, and catches even the errors that a procedure cannot catch in itself.">
    @TableName nvarchar(128),
    @At datetime2 = NULL,       -- the run's clock, in UTC; NULL is now
    @Resync bit = 0,            -- 1 reconciles the table with a full read
    @AllowMassDelete bit = 0,
    @RunId bigint = NULL,       -- set by a caller that has begun a run
    @Rebuild bit = 0,           -- 1 forgets what the source no longer holds
    @Accept nvarchar(4000) = NULL   -- the checks that may fail, with commas between them
AS
BEGIN
    SET NOCOUNT ON;
    SET XACT_ABORT ON;

    DECLARE @LoadsLock nvarchar(255) = ${lockName("loads")};
    DECLARE @OwnsRun bit = CASE WHEN @RunId IS NULL OR @@TRANCOUNT > 0 THEN 1 ELSE 0 END;
    DECLARE @LoadId bigint, @Lock int, @LastClock datetime2, @Script nvarchar(400);
    DECLARE @Message nvarchar(4000), @Number int;

    IF @Rebuild = 1 EXEC ${etl}.[RequireRecovery] N'rebuild';
    IF @Accept IS NOT NULL EXEC ${etl}.[RequireChecks] @Accept;
    IF @OwnsRun = 1
        EXEC ${etl}.[BeginRun] @At = @At OUTPUT, @RunId = @RunId OUTPUT;
    IF APPLOCK_MODE('public', @LoadsLock, 'Session') = 'NoLock'
        EXEC @Lock = sys.sp_getapplock @Resource = @LoadsLock, @LockMode = 'Shared',
            @LockOwner = 'Session', @LockTimeout = 30000;

    BEGIN TRY
        SET @At = (SELECT Clock FROM ${etl}.[Run] WHERE RunId = @RunId AND FinishedAt IS NULL);
        IF @At IS NULL OR @Lock < 0
        BEGIN
            SET @At = SYSUTCDATETIME();
            THROW ${errors.WAREHOUSE_BUSY}, N'This run has ended, and another may be using the warehouse.', 1;
        END;

        INSERT INTO ${etl}.[LoadLog] (RunId, TableName, Kind, Clock, StartedAt, Status, Accepted, IsRebuild)
        VALUES (@RunId, @TableName, 'load', @At, SYSUTCDATETIME(), 'running', @Accept, @Rebuild);
        SET @LoadId = SCOPE_IDENTITY();

        SELECT @LastClock = LastClock FROM ${etl}.[TableState] WHERE TableName = @TableName;
        IF @At < @LastClock
        BEGIN
            SET @Message = CONCAT(@TableName, N': the clock, ', @At, N', is earlier than that of its last load, ', @LastClock, N'.');
            EXEC ${etl}.[Fail] ${errors.BAD_CLOCK}, @Message;
        END;

        SELECT @Script = Script FROM ${etl}.[Backfill] WHERE TableName = @TableName AND Status IN ('pending', 'filling');
        IF @Script IS NOT NULL
        BEGIN
            SET @Message = CONCAT(@TableName, N': its backfill must finish first. Run ', @Script, N'.');
            EXEC ${etl}.[Fail] ${errors.BACKFILL_PENDING}, @Message;
        END;

        EXEC ${etl}.[BeginJournal] @LoadId, @RunId, @TableName, @At;
        EXEC ${etl}.[PrepareLoad] @TableName, @Resync OUTPUT, @Rebuild;

        DECLARE @Call nvarchar(1000) = ${literal("EXEC " + etl + ".[Load")} + REPLACE(@TableName, N']', N']]')
            + N'] @At, @Resync, @AllowMassDelete, @Rebuild = @Rebuild, @LoadId = @LoadId;';
        EXEC sp_executesql @Call, N'@At datetime2, @Resync bit, @AllowMassDelete bit, @Rebuild bit, @LoadId bigint',
            @At, @Resync, @AllowMassDelete, @Rebuild, @LoadId;

        -- A load of a remote source returns early to have some rows read again. The runner then calls anew.
        DELETE FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId AND Status = 'running';
    END TRY
    BEGIN CATCH
        SELECT @Number = ERROR_NUMBER(), @Message = ERROR_MESSAGE();
        IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
        EXEC ${etl}.[RecordFailure] @RunId, @TableName, @At, @Message, @Number;
        IF COALESCE(@Lock, 0) >= 0
            EXEC sys.sp_releaseapplock @Resource = @LoadsLock, @LockOwner = 'Session';
        IF @OwnsRun = 1 EXEC ${etl}.[EndRun];
        THROW;
    END CATCH;

    EXEC sys.sp_releaseapplock @Resource = @LoadsLock, @LockOwner = 'Session';
    IF @OwnsRun = 1 EXEC ${etl}.[EndRun];
END;
</@c.procedure>
