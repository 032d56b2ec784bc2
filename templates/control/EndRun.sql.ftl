<#import "/common.ftl" as c>
<@c.procedure "${etl}.[EndRun]" "Ends this connection's run. Call it by hand after cancelling a load, or disconnect.">
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @RunLock nvarchar(255) = ${lockName("run")};
    DECLARE @LoadsLock nvarchar(255) = ${lockName("loads")};

    IF APPLOCK_MODE('public', @LoadsLock, 'Session') <> 'NoLock'
        EXEC sys.sp_releaseapplock @Resource = @LoadsLock, @LockOwner = 'Session';
    IF APPLOCK_MODE('public', @RunLock, 'Session') = 'Exclusive'
    BEGIN
        DECLARE @RunId bigint = (SELECT MAX(RunId) FROM ${etl}.[Run] WHERE FinishedAt IS NULL);
        IF ${c.isPreview}
            DELETE FROM ${etl}.[Run] WHERE RunId = @RunId;
        ELSE
            UPDATE ${etl}.[Run] SET FinishedAt = SYSUTCDATETIME() WHERE RunId = @RunId;
        EXEC sys.sp_releaseapplock @Resource = @RunLock, @LockOwner = 'Session';
    END;
END;
</@c.procedure>
