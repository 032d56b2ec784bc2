<#-- Context: Operations -->
<#import "/common.ftl" as c>

<#macro readCapture database>
<#local p = database.prefix>
BEGIN TRY
<@indent>
<@c.deferred>
INSERT INTO #Capture (TableName, IsEnabled, IsOvertaken, CapturedAt)
SELECT f.TableName,
       CASE WHEN COUNT(i.capture_instance) > 0 THEN 1 ELSE 0 END,
       CASE WHEN ${p}sys.fn_cdc_increment_lsn(MIN(s.MarkLsn)) < MIN(i.start_lsn) THEN 1 ELSE 0 END,
       ${p}sys.fn_cdc_map_lsn_to_time(${p}sys.fn_cdc_get_max_lsn())
FROM (VALUES
<#list database.extracts as x>
<#list x.tracking.followed as followed>
    (${x.target.id}, ${literal(p + followed.table)})<#if followed?has_next || x?has_next>,</#if>
</#list>
</#list>
) AS f (TableName, SourceTable)
INNER JOIN ${etl}.[TableState] AS s ON s.TableName = f.TableName
LEFT JOIN ${p}cdc.change_tables AS i
    ON i.source_object_id = OBJECT_ID(f.SourceTable)
   AND (s.CaptureInstance IS NULL OR s.CaptureInstance = i.capture_instance COLLATE DATABASE_DEFAULT)
GROUP BY f.TableName, f.SourceTable;
</@c.deferred>
</@indent>
END TRY
BEGIN CATCH
    INSERT INTO #Capture (TableName, Problem)
    SELECT f.TableName, ERROR_MESSAGE()
    FROM (VALUES <#list database.extracts as x>(${x.target.id})<#sep>, </#list>) AS f (TableName);
END CATCH;

-- Only some users may read the cleanup job's retention. The others get the default, three days.
SET @Retention = @CdcRetentionMinutes;
IF @Retention IS NULL AND OBJECT_ID(@Jobs) IS NOT NULL
BEGIN
    SET @Database = ${database.databaseId};
    BEGIN TRY
        EXEC sp_executesql @ReadRetention, N'@Database int, @Retention int OUTPUT', @Database, @Retention OUTPUT;
    END TRY
    BEGIN CATCH
        SET @Retention = NULL;
    END CATCH;
END;
UPDATE #Capture SET Retention = COALESCE(@Retention, 4320) WHERE Retention IS NULL;
</#macro>

<@c.procedure "${etl}.[Status]" "One row per loaded table: how its last loads went, how far it has read, and what waits.\nAttention is NULL when all is well. Times are UTC, except CapturedAt, which is the server's.">
    @MaxAgeMinutes int = NULL,         -- a last success older than this needs attention
    @StalledMinutes int = 30,          -- capture that has been silent this long is stalled
    @CdcRetentionMinutes int = NULL,   -- NULL asks the cleanup job
    @Throw bit = 0                     -- 1 raises error ${errors.NEEDS_ATTENTION} if a table needs attention, for a job step
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @RunLock nvarchar(255) = ${lockName("run")};
    CREATE TABLE #Capture (
        TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL,
        IsEnabled int NULL,
        IsOvertaken int NULL,
        CapturedAt datetime2 NULL,
        Retention int NULL,
        Problem nvarchar(4000) COLLATE DATABASE_DEFAULT NULL
    );
<#list it.captured>
    DECLARE @Retention int, @Database int;
    DECLARE @Jobs nvarchar(100) = CASE WHEN DB_ID(N'msdb') IS NULL THEN N'cdc.cdc_jobs' ELSE N'msdb.dbo.cdc_jobs' END;
    DECLARE @ReadRetention nvarchar(400) =
        N'SELECT @Retention = retention FROM ' + @Jobs + N' WHERE database_id = @Database AND job_type = N''cleanup'';';
<#items as database>

<@indent><@readCapture database/></@indent>
</#items>
</#list>

    CREATE TABLE #Table (Position int NOT NULL, TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL);
<#list it.warehouse.steps>
    INSERT INTO #Table (Position, TableName)
    SELECT * FROM (VALUES
<#items as step>
        (${step?counter}, ${step.target.id})<#sep>,</#sep>
</#items>
    ) AS t (Position, TableName);
</#list>

    -- A log row that says "running" while no run holds the lock was left by a crash.
    DECLARE @Lock int = -1;
    IF EXISTS (SELECT 1 FROM ${etl}.[LoadLog] WHERE Status = 'running')
        EXEC @Lock = sys.sp_getapplock @Resource = @RunLock, @LockMode = 'Shared',
            @LockOwner = 'Session', @LockTimeout = 0;
    IF @Lock >= 0
        EXEC sys.sp_releaseapplock @Resource = @RunLock, @LockOwner = 'Session';

    SELECT t.Position AS Ordinal, t.TableName,
           CAST(NULLIF(CONCAT(
               CASE WHEN latest.Status = 'failed' THEN N'; the last load failed'
                    WHEN latest.Status = 'running' AND @Lock >= 0 THEN N'; the last load was interrupted'
                    WHEN s.LastLoadId IS NULL THEN N'; never loaded' END,
               CASE WHEN DATEDIFF(minute, good.FinishedAt, SYSUTCDATETIME()) > @MaxAgeMinutes THEN N'; the last success is too old' END,
               CASE WHEN EXISTS (SELECT 1 FROM ${etl}.[CheckResult] AS v WHERE v.LoadId = l.Latest AND v.Outcome = 'warned')
                    THEN N'; a check warns' END,
               CASE WHEN b.Pending > 0 THEN N'; a backfill is pending' END,
               CASE WHEN s.ResyncDue = 1 OR s.ResyncScheduled = 1 THEN N'; a resync is due' END,
               CASE WHEN r.Waiting > 0 THEN N'; rejects are open' END,
               CASE WHEN k.Problem IS NOT NULL THEN N'; CDC cannot be read: ' + LEFT(k.Problem, 200)
                    WHEN k.IsEnabled = 0 THEN N'; CDC is not enabled'
                    WHEN k.IsOvertaken = 1 THEN N'; CDC cleanup has passed the position, so resync'
                    WHEN feed.MinutesLeft < k.Retention / 4 THEN N'; CDC retention is running out' END,
               CASE WHEN feed.IsStalled = 1 THEN N'; CDC capture is stalled' END), N'') AS nvarchar(500)) AS Reasons,
           latest.Status AS LastStatus, good.FinishedAt AS LastSuccessAt, s.LastClock,
           good.RowsInserted, good.RowsUpdated, good.RowsVersioned, good.RowsDeleted, good.RowsRejected,
           bad.FinishedAt AS LastFailureAt, bad.ErrorNumber AS LastErrorNumber, bad.ErrorMessage AS LastError,
           s.MarkTime, s.MarkNumber, s.MarkLsn,
           COALESCE(b.Pending, 0) AS PendingBackfills, COALESCE(r.Waiting, 0) AS OpenRejects,
           feed.MinutesLeft AS CdcMinutesLeft, k.CapturedAt, CAST(feed.IsStalled AS bit) AS IsCaptureStalled,
           latest.Checks
    INTO #Status
    FROM #Table AS t
    LEFT JOIN ${etl}.[TableState] AS s ON s.TableName = t.TableName
    LEFT JOIN ${etl}.[LoadLog] AS good ON good.LoadId = s.LastLoadId
    LEFT JOIN (SELECT TableName, MAX(LoadId) AS Latest, MAX(CASE WHEN Status = 'failed' THEN LoadId END) AS Failed
               FROM ${etl}.[LoadLog] WHERE Kind IN ('load', 'backfill') GROUP BY TableName) AS l ON l.TableName = t.TableName
    LEFT JOIN ${etl}.[LoadLog] AS latest ON latest.LoadId = l.Latest
    LEFT JOIN ${etl}.[LoadLog] AS bad ON bad.LoadId = l.Failed
    LEFT JOIN (SELECT TableName, COUNT(*) AS Pending FROM ${etl}.[Backfill]
               WHERE Status IN ('pending', 'filling') GROUP BY TableName) AS b ON b.TableName = t.TableName
    LEFT JOIN (SELECT TableName, COUNT(*) AS Waiting FROM ${etl}.[Reject]
               WHERE Status IN ('open', 'outdated') GROUP BY TableName) AS r ON r.TableName = t.TableName
    LEFT JOIN (SELECT TableName, MIN(IsEnabled) AS IsEnabled, MAX(IsOvertaken) AS IsOvertaken, MIN(CapturedAt) AS CapturedAt,
                      MIN(Retention) AS Retention, MIN(Problem) AS Problem
               FROM #Capture GROUP BY TableName) AS k ON k.TableName = t.TableName
    -- Capture records a time every few minutes even when nothing changes.
    CROSS APPLY (SELECT CASE WHEN k.IsOvertaken = 1 THEN 0
                             WHEN k.IsEnabled = 1 THEN k.Retention - DATEDIFF(minute, s.MarkTime, SYSDATETIME()) END AS MinutesLeft,
                        CASE WHEN k.IsEnabled = 1 AND DATEDIFF(minute, k.CapturedAt, SYSDATETIME()) <= @StalledMinutes THEN 0
                             WHEN k.IsEnabled = 1 THEN 1 END AS IsStalled) AS feed;

    SELECT TableName, SUBSTRING(Reasons, 3, 500) AS Attention, LastStatus, LastSuccessAt, LastClock,
           RowsInserted, RowsUpdated, RowsVersioned, RowsDeleted, RowsRejected, LastFailureAt, LastErrorNumber, LastError,
           MarkTime, MarkNumber, MarkLsn, PendingBackfills, OpenRejects, CdcMinutesLeft, CapturedAt, IsCaptureStalled,
           Checks
    FROM #Status
    ORDER BY Ordinal;

    IF @Throw = 1 AND EXISTS (SELECT 1 FROM #Status WHERE Reasons IS NOT NULL)
        THROW ${errors.NEEDS_ATTENTION}, N'A table needs attention. The result rows say why.', 1;
END;
</@c.procedure>
