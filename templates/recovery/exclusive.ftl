<#-- What Undo and Erase share. -->
<#import "/common.ftl" as c>

<#-- Begins the one transaction, once no run and no load is using the warehouse. -->
<#macro begin>
DECLARE @StartedAt datetime2 = SYSUTCDATETIME(), @LoadsLock nvarchar(255) = ${lockName("loads")};
<@c.beginScript/>
EXEC @Lock = sys.sp_getapplock @Resource = @LoadsLock, @LockMode = 'Exclusive',
    @LockOwner = 'Transaction', @LockTimeout = 30000;
IF @Lock < 0
    THROW ${errors.WAREHOUSE_BUSY}, N'A load is using this warehouse. Try again when it has finished.', 1;
</#macro>

<#-- Logs a run of its own. The body gives TableName, RowsUpdated and RowsDeleted, and may go on with FROM. -->
<#macro log kind>
INSERT INTO ${etl}.[Run] (Clock, StartedAt, FinishedAt) VALUES (@StartedAt, @StartedAt, SYSUTCDATETIME());
DECLARE @OwnRunId bigint = SCOPE_IDENTITY();
INSERT INTO ${etl}.[LoadLog]
      (RunId, Kind, Clock, StartedAt, FinishedAt, Status, RowsInserted, RowsVersioned, RowsRejected,
       TableName, RowsUpdated, RowsDeleted)
SELECT @OwnRunId, '${kind}', @StartedAt, @StartedAt, SYSUTCDATETIME(), 'succeeded', 0, 0, 0,
       <#nested>;
</#macro>
