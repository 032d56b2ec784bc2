<#import "/common.ftl" as c>

<#-- A table's load procedure. The body runs inside the envelope, with @TableName and @LoadId set. -->
<#macro procedure name target about>
<@c.procedure name about>
    @At datetime2 = NULL,       -- the run's clock, in UTC; NULL is now
    @Resync bit = 0,            -- 1 reconciles the table with a full read
    @AllowMassDelete bit = 0,
    @RunId bigint = NULL,       -- set by a caller that has begun a run
    @Rebuild bit = 0,           -- 1 forgets what the source no longer holds
    @LoadId bigint = NULL       -- set only by RunLoad
AS
BEGIN
    SET NOCOUNT ON;
    SET XACT_ABORT ON;

    DECLARE @TableName nvarchar(128) = ${target.id};

    -- RunLoad takes the lock, checks the clock, writes the log, and calls back with a @LoadId.
    IF @LoadId IS NULL
    BEGIN
        EXEC ${etl}.[RunLoad] @TableName, @At, @Resync, @AllowMassDelete, @RunId, @Rebuild;
        RETURN;
    END;

<@indent><#nested></@indent>
END;
</@c.procedure>
</#macro>

<#macro stage title>
-- ${(title + " ")?right_pad(88, "-")}
</#macro>

<#-- Until the transaction ends, joins of a large work table are made by hashing or merging. -->
<#macro planFor table>
<#if dialect.guessesTemporarySizes>
-- Without statistics, the planner would join a large work table row by row.
IF (SELECT COUNT_BIG(*) FROM ${table}) > 2000
    IF pg_catalog.set_config('enable_nestloop', 'off', true) IS NULL PRINT N'enable_nestloop is still on';

</#if>
</#macro>
