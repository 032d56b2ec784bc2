<#import "/common.ftl" as c>
<@c.procedure "${etl}.[BeginRun]" "Starts a run: one at a time, on one clock. The connection holds the lock until EndRun.">
    @ModelHash char(64) = NULL,
    @At datetime2 = NULL OUTPUT,
    @RunId bigint = NULL OUTPUT,
    @WaitSeconds int = 30
AS
BEGIN
    SET NOCOUNT ON;
    SET XACT_ABORT ON;

    DECLARE @RunLock nvarchar(255) = ${lockName("run")};
    DECLARE @LoadsLock nvarchar(255) = ${lockName("loads")};

    IF @@TRANCOUNT > 0
        THROW ${errors.WRONG_CALL}, N'Loads commit their own work. Call them outside a transaction, with IMPLICIT_TRANSACTIONS off.', 1;
    IF @At > SYSUTCDATETIME()
        THROW ${errors.BAD_CLOCK}, N'The clock is in the future. Give a time in UTC that has passed.', 1;

    DECLARE @Lock int, @Wait int = @WaitSeconds * 1000;
    DECLARE @IsNested bit = CASE WHEN APPLOCK_MODE('public', @RunLock, 'Session') = 'Exclusive' THEN 1 ELSE 0 END;
    EXEC @Lock = sys.sp_getapplock @Resource = @RunLock, @LockMode = 'Exclusive',
        @LockOwner = 'Session', @LockTimeout = @Wait;
    IF @Lock < 0
        THROW ${errors.WAREHOUSE_BUSY}, N'Another run is using this warehouse. Try again when it has finished.', 1;

    BEGIN TRY
        IF @ModelHash <> (SELECT TOP (1) ModelHash FROM ${etl}.[Manifest] ORDER BY ManifestId DESC)
            THROW ${errors.OTHER_MANIFEST}, N'The warehouse now has another manifest than this run expects.', 1;

        -- A load on another connection can outlive its run. Wait for it, then close what was left open.
        BEGIN TRANSACTION;
        EXEC @Lock = sys.sp_getapplock @Resource = @LoadsLock, @LockMode = 'Exclusive',
            @LockOwner = 'Transaction', @LockTimeout = @Wait;
        IF @Lock < 0
            THROW ${errors.WAREHOUSE_BUSY}, N'A load of an earlier run is still using this warehouse. Try again when it has finished.', 1;

        UPDATE ${etl}.[LoadLog]
        SET Status = 'failed', FinishedAt = SYSUTCDATETIME(), ErrorMessage = N'The load was interrupted.'
        WHERE Status = 'running';
        IF @IsNested = 0
            UPDATE ${etl}.[Run] SET FinishedAt = SYSUTCDATETIME() WHERE FinishedAt IS NULL;

        SET @At = COALESCE(@At, SYSUTCDATETIME());
        INSERT INTO ${etl}.[Run] (Clock, StartedAt) VALUES (@At, SYSUTCDATETIME());
        SET @RunId = SCOPE_IDENTITY();
        COMMIT TRANSACTION;
    END TRY
    BEGIN CATCH
        IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
        EXEC sys.sp_releaseapplock @Resource = @RunLock, @LockOwner = 'Session';
        THROW;
    END CATCH;
END;
</@c.procedure>
