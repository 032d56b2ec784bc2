<#-- Context: Warehouse -->
<#import "/common.ftl" as c>
<#assign needsRunner = it.steps?filter(step -> step.isRemote)?has_content>
-- Creates a SQL Server Agent job that loads this warehouse each night. Run it in the warehouse's database.
-- A job of that name is left as it is. Azure SQL Database has no Agent.
<@batch>
SET NOCOUNT ON;
SET XACT_ABORT ON;
<@c.requireUtf8/>

DECLARE @StartTime int = 20000;   -- hhmmss, by the server's clock
<#if needsRunner>
-- Some sources are on other servers, so only the runner loads every table. Write the command line that starts it.
DECLARE @Command nvarchar(max) = N'';
IF @Command = N''
    THROW ${errors.BAD_ARGUMENT}, N'Set @Command in this script to the command line of the runner.', 1;
<#else>
DECLARE @Command nvarchar(max) = ${literal("EXEC " + etl + ".[LoadAll];")};
</#if>
DECLARE @Database nvarchar(128) = DB_NAME();
DECLARE @Job nvarchar(128) = CONCAT(N'Load ', @Database, N' ', ${etl.literal});

IF EXISTS (SELECT 1 FROM msdb.dbo.sysjobs_view WHERE name = @Job)
BEGIN
    PRINT CONCAT(N'The job "', @Job, N'" exists, and is left as it is.');
    RETURN;
END;

BEGIN TRANSACTION;
EXEC msdb.dbo.sp_add_job @job_name = @Job,
    @description = ${argument("Loads the warehouse " + settings.warehouse + ". " + etl.text + ".Status shows each table.")};
<#if needsRunner>
EXEC msdb.dbo.sp_add_jobstep @job_name = @Job, @step_name = N'Load', @subsystem = N'CmdExec', @command = @Command;
<#else>
EXEC msdb.dbo.sp_add_jobstep @job_name = @Job, @step_name = N'Load', @subsystem = N'TSQL', @command = @Command,
    @database_name = @Database;
</#if>
EXEC msdb.dbo.sp_add_jobschedule @job_name = @Job, @name = N'Nightly',
    @freq_type = 4, @freq_interval = 1, @active_start_time = @StartTime;   -- 4 and 1: every day
EXEC msdb.dbo.sp_add_jobserver @job_name = @Job;
COMMIT TRANSACTION;
</@batch>
