<#import "/common.ftl" as c>
<#import "/load/envelope.ftl" as envelope>
<#macro restoreSettings>
<@envelope.configure "work_mem" "@WorkMemory"/>
<@envelope.configure "join_collapse_limit" "@JoinLimit"/>
</#macro>
<@c.procedure "${etl}.[RunLoad]" "The envelope around every load: lock, clock and log. It calls the table's procedure with a\n@LoadId, and catches even the errors that a procedure cannot catch in itself.">
    @TableName nvarchar(128),
    @At datetime2 = NULL,       -- the run's clock, in UTC; NULL is now
    @Resync bit = 0,            -- 1 reconciles the table with a full read
    @AllowMassDelete bit = 0,
    @RunId bigint = NULL,       -- set by a caller that has begun a run
    @Rebuild bit = 0,           -- 1 forgets what the source no longer holds
    @Accept nvarchar(4000) = NULL,   -- the checks that may fail, with commas between them
    @Range nvarchar(400) = NULL      -- Column:FROM..TO keeps a fact's resync to that range
AS
BEGIN
    SET NOCOUNT ON;
    SET XACT_ABORT ON;

    DECLARE @LoadsLock nvarchar(255) = ${lockName("loads")};

    -- The caller holds the transaction of a preview, and that of a rebuild from a remote source, which takes two calls.
    DECLARE @IsPreview bit = CASE WHEN ${c.isPreview} THEN 1 ELSE 0 END;
    DECLARE @IsCopied bit = CASE WHEN OBJECT_ID(N'tempdb..#Position') IS NOT NULL THEN 1 ELSE 0 END;
    DECLARE @IsNested bit = CASE WHEN @IsPreview = 1 OR @Rebuild = 1 AND @IsCopied = 1 THEN 1 ELSE 0 END;
    IF @IsNested = 1 AND @@TRANCOUNT = 0
        THROW ${errors.WRONG_CALL}, N'The transaction of this preview or rebuild has ended.', 1;

    DECLARE @OwnsRun bit = CASE WHEN @RunId IS NULL OR @@TRANCOUNT > 0 AND @IsNested = 0 THEN 1 ELSE 0 END;
    DECLARE @LoadId bigint, @Lock int, @LastClock datetime2, @Script nvarchar(400);
    DECLARE @Message nvarchar(4000), @Number int, @Live bigint, @Forgotten bigint, @IsBegun bit = 0;

    IF @Rebuild = 1 EXEC ${etl}.[RequireRecovery] N'rebuild';
    IF @Accept IS NOT NULL EXEC ${etl}.[RequireChecks] @Accept;
    IF @Range IS NOT NULL
    BEGIN
        IF @Resync = 0 OR @Rebuild = 1
            THROW ${errors.BAD_ARGUMENT}, N'A range goes with a resync, and not with a rebuild.', 1;
        EXEC ${etl}.[ReadRange] @TableName, @Range;
    END;
    IF @OwnsRun = 1
        EXEC ${etl}.[BeginRun] @At = @At OUTPUT, @RunId = @RunId OUTPUT;
    IF APPLOCK_MODE('public', @LoadsLock, 'Session') = 'NoLock'
        EXEC @Lock = sys.sp_getapplock @Resource = @LoadsLock, @LockMode = 'Shared',
            @LockOwner = 'Session', @LockTimeout = 30000;

<#if !dialect.grantsMemory>
    -- Joins and sorts go to disk beyond work_mem, so a load has at least 64 MB.
    DECLARE @WorkMemory varchar(50) = pg_catalog.current_setting('work_mem'),
            @JoinLimit varchar(50) = pg_catalog.current_setting('join_collapse_limit');
    IF pg_catalog.pg_size_bytes(@WorkMemory) < 64 * 1024 * 1024
<@indent by=8><@envelope.configure "work_mem" "'64MB'"/></@indent>

</#if>
    BEGIN TRY
        SET @At = (SELECT Clock FROM ${etl}.[Run] WHERE RunId = @RunId AND FinishedAt IS NULL);
        IF @At IS NULL OR @Lock < 0
        BEGIN
            SET @At = SYSUTCDATETIME();
            THROW ${errors.WAREHOUSE_BUSY}, N'This run has ended, and another may be using the warehouse.', 1;
        END;

        IF @Rebuild = 1
            SELECT @LoadId = LoadId, @IsBegun = 1 FROM ${etl}.[LoadLog]
            WHERE RunId = @RunId AND TableName = @TableName AND Status = 'running' AND @IsCopied = 1;
        IF @IsBegun = 0
        BEGIN
            INSERT INTO ${etl}.[LoadLog] (RunId, TableName, Kind, Clock, StartedAt, Status, Accepted, IsRebuild, KeyRange)
            VALUES (@RunId, @TableName, 'load', @At, SYSUTCDATETIME(), 'running', @Accept, @Rebuild, @Range);
            SET @LoadId = SCOPE_IDENTITY();
        END;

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

        IF @IsBegun = 0
        BEGIN
            EXEC ${etl}.[BeginJournal] @LoadId, @RunId, @TableName, @At;
            EXEC ${etl}.[PrepareLoad] @TableName, @Resync OUTPUT, @Rebuild;

            -- A migration may have made more columns personal.
            IF EXISTS (SELECT 1 FROM ${etl}.[Erasure]
                       WHERE TableName = @TableName AND ManifestId < (SELECT MAX(ManifestId) FROM ${etl}.[Manifest]))
                EXEC ${etl}.[KeepErased] @TableName;
        END;
        IF @Rebuild = 1
        BEGIN
            BEGIN TRANSACTION;
            IF @IsBegun = 0 EXEC ${etl}.[BeginRebuild] @LoadId, @TableName, @AllowMassDelete;
            SELECT @Resync = 1, @Live = RowsUpdated, @Forgotten = RowsDeleted FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId;
        END;

        DECLARE @Call nvarchar(1000) = ${literal("EXEC " + etl + ".[Load")} + REPLACE(@TableName, N']', N']]')
            + N'] @At, @Resync, @AllowMassDelete, @Rebuild = @Rebuild, @LoadId = @LoadId;';
        EXEC sp_executesql @Call, N'@At datetime2, @Resync bit, @AllowMassDelete bit, @Rebuild bit, @LoadId bigint',
            @At, @Resync, @AllowMassDelete, @Rebuild, @LoadId;

        -- A load of a remote source returns early to have some rows read again. The runner then calls anew.
        IF EXISTS (SELECT 1 FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId AND Status = 'succeeded')
        BEGIN
            IF @Rebuild = 1 EXEC ${etl}.[FinishRebuild] @LoadId, @TableName, @AllowMassDelete, @Live, @Forgotten;
        END
        ELSE IF @Rebuild = 0
        BEGIN
            DELETE FROM ${etl}.[UndoState] WHERE LoadId = @LoadId;
            DELETE FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId;
        END;
        IF @Rebuild = 1 COMMIT TRANSACTION;
<#if !dialect.grantsMemory><@indent by=8><@restoreSettings/></@indent></#if>
    END TRY
    BEGIN CATCH
        SELECT @Number = ERROR_NUMBER(), @Message = ERROR_MESSAGE();
        IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
<#if !dialect.grantsMemory><@indent by=8><@restoreSettings/></@indent></#if>
        IF @IsPreview = 0 EXEC ${etl}.[RecordFailure] @RunId, @TableName, @At, @Message, @Number;
        IF COALESCE(@Lock, 0) >= 0
            EXEC sys.sp_releaseapplock @Resource = @LoadsLock, @LockOwner = 'Session';
        IF @OwnsRun = 1 EXEC ${etl}.[EndRun];
        THROW;
    END CATCH;

    EXEC sys.sp_releaseapplock @Resource = @LoadsLock, @LockOwner = 'Session';
    IF @OwnsRun = 1 EXEC ${etl}.[EndRun];
END;
</@c.procedure>
