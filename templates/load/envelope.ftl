<#-- What every load procedure starts with. Context: TableSql -->
<#import "/common.ftl" as c>

<#-- A table's load procedure. The body runs inside the envelope, with @TableName and @LoadId set. -->
<#macro procedure name target about>
<@c.procedure name about>
    @At datetime2 = NULL, @Resync bit = 0, @AllowMassDelete bit = 0, @RunId bigint = NULL, @Rebuild bit = 0,
    @LoadId bigint = NULL   -- set only by RunLoad, which explains the others
AS
BEGIN
    SET NOCOUNT ON; SET XACT_ABORT ON;
    DECLARE @TableName nvarchar(128) = ${target.id};
    IF @LoadId IS NULL   -- RunLoad takes the lock, checks the clock and the source, and calls back
    BEGIN
        EXEC ${etl}.[RunLoad] @TableName, @At, @Resync, @AllowMassDelete, @RunId, @Rebuild;
        RETURN;
    END;
<@indent><#nested></@indent>
END;
</@c.procedure>
</#macro>


<#-- Until the transaction ends, joins of a large work table are made by hashing or merging. -->
<#macro planFor table>
<#if dialect.guessesTemporarySizes>
-- Without statistics, the planner would join a large work table row by row.
IF (SELECT COUNT_BIG(*) FROM (SELECT TOP (2001) 1 AS One FROM ${table}) AS counted) > 2000
    IF pg_catalog.set_config('enable_nestloop', 'off', true) IS NULL PRINT N'enable_nestloop is still on';
</#if>
</#macro>

<#-- The body joins work tables only with indexed ones, so it may seek however many rows there are. -->
<#macro seeking table>
<#if dialect.guessesTemporarySizes>
IF pg_catalog.set_config('enable_nestloop', 'on', true) IS NULL PRINT N'enable_nestloop is still off';
</#if>
<#nested>
<#if dialect.guessesTemporarySizes>
<@planFor table/>
</#if>
</#macro>

<#-- Changes a setting of PostgreSQL, which RunLoad restores after the load. -->
<#macro configure name value>
IF pg_catalog.set_config('${name}', ${value}, false) IS NULL PRINT N'${name} is as it was';
</#macro>
