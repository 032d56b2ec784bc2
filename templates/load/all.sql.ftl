<#-- Context: Warehouse -->
<#import "/common.ftl" as c>
<#assign local = it.steps?filter(step -> !step.isRemote), remote = it.steps?filter(step -> step.isRemote)>
<@c.procedure "${etl}.[LoadAll]" "Loads every table whose source is on this server. After a failure it skips the tables that depend\non the failed one, loads the rest, and then fails.">
    @At datetime2 = NULL,   -- the run's clock, in UTC; NULL is now
    @Resync bit = 0,
    @AllowMassDelete bit = 0,
    @Accept nvarchar(4000) = NULL<#if remote?has_content>,</#if>   -- the checks that may fail, with commas between them
<#if remote?has_content>
    @SkipRemote bit = 0   -- 1 says that the runner loads the tables with a remote source, so leaving them out is no failure
</#if>
AS
BEGIN
    SET NOCOUNT ON;
    SET XACT_ABORT ON;

    -- A table has one row for each table that it waits for, or else a single row.
    CREATE TABLE #Plan (
        Position int NOT NULL,
        TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL,
        WaitsFor nvarchar(128) COLLATE DATABASE_DEFAULT NULL
    );
    CREATE TABLE #NotLoaded (TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL);
<#list local>
    INSERT INTO #Plan (Position, TableName, WaitsFor)
    SELECT * FROM (VALUES
<#items as step>
<#list step.after as first>
        (${step?counter}, ${step.target.id}, ${first.id})<#if first?has_next || step?has_next>,</#if>
<#else>
        (${step?counter}, ${step.target.id}, NULL)<#if step?has_next>,</#if>
</#list>
</#items>
    ) AS p (Position, TableName, WaitsFor);
</#list>
<#list remote as step>
    PRINT ${literal(step.target.table.id + " is left to the runner: its source is on another server.")};
</#list>

    DECLARE @RunId bigint, @Position int = 0, @TableName nvarchar(128), @Failures nvarchar(max) = N'';
    IF @Accept IS NOT NULL EXEC ${etl}.[RequireChecks] @Accept;
    EXEC ${etl}.[BeginRun] @At = @At OUTPUT, @RunId = @RunId OUTPUT;

    WHILE @Position < ${local?size}
    BEGIN
        SET @Position += 1;
        SELECT @TableName = TableName FROM #Plan WHERE Position = @Position;

        IF EXISTS (SELECT 1 FROM #Plan AS p INNER JOIN #NotLoaded AS n ON n.TableName = p.WaitsFor WHERE p.Position = @Position)
        BEGIN
            PRINT @TableName + N' is skipped: a table that it depends on was not loaded.';
            INSERT INTO #NotLoaded (TableName) VALUES (@TableName);
            CONTINUE;
        END;

        RAISERROR(N'Loading %s', 0, 1, @TableName) WITH NOWAIT;
        BEGIN TRY
            EXEC ${etl}.[RunLoad] @TableName, @At, @Resync, @AllowMassDelete, @RunId, @Accept = @Accept;
        END TRY
        BEGIN CATCH
            SET @Failures = CONCAT(@Failures, @TableName, N' failed: ', ERROR_MESSAGE(), N' ');
            INSERT INTO #NotLoaded (TableName) VALUES (@TableName);
        END CATCH;
    END;

    EXEC ${etl}.[EndRun];
    IF @Failures <> N'' EXEC ${etl}.[Fail] ${errors.LOAD_FAILED}, @Failures;
<#if remote?has_content>

    DECLARE @LeftOut nvarchar(max) =
        ${prose("The other tables are loaded, but not those with a remote source: " + remote?map(step -> step.target.table.id)?join(", ") + ". Use the runner, or pass @SkipRemote = 1.")};
    IF COALESCE(@SkipRemote, 0) = 0 EXEC ${etl}.[Fail] ${errors.REMOTE_LEFT_OUT}, @LeftOut;
</#if>
END;
</@c.procedure>
