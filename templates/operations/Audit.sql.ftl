<#-- Context: Operations -->
<#import "/common.ftl" as c>
<#import "/operations/checks.ftl" as checks>
<#assign audits = it.audits>
<#list audits as audit>
<@c.procedure audit.procedure "The checks of ${audit.target.name.plain}, for Audit.">
    @IsFilling bit
AS
BEGIN
<@checks.table audit/>
END;
</@c.procedure>
</#list>
<@c.procedure "${etl}.[Audit]" "Checks the stored rows against the rules that loads keep, and returns each check that fails.\nIt changes nothing, and scans each table a few times. Run it between loads.">
    @TableName nvarchar(128) = NULL,   -- NULL is every table
    @All bit = 0,                      -- 1 returns the checks that pass too
    @Throw bit = 0                     -- 1 raises error ${errors.NEEDS_ATTENTION} if a check fails, for a job step
AS
BEGIN
    SET NOCOUNT ON;

    CREATE TABLE #Table (Position int NOT NULL PRIMARY KEY, TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL);
    CREATE TABLE #Check (
        CheckId int IDENTITY(1, 1) NOT NULL PRIMARY KEY,
        TableName nvarchar(128) COLLATE DATABASE_DEFAULT NULL,
        CheckName nvarchar(200) COLLATE DATABASE_DEFAULT NOT NULL,
        Offenders bigint NOT NULL,
        Sample nvarchar(max) COLLATE DATABASE_DEFAULT NULL
    );
    INSERT INTO #Table (Position, TableName)
    SELECT * FROM (VALUES
<#list audits as audit>
        (${audit?counter}, ${audit.target.id})<#sep>,</#sep>
</#list>
    ) AS t (Position, TableName)
    WHERE @TableName IS NULL OR t.TableName = @TableName;
    IF @@ROWCOUNT = 0
        THROW ${errors.BAD_ARGUMENT}, N'The model has no table of that name. Give it without its schema.', 1;

    DECLARE @Position int = (SELECT MIN(Position) FROM #Table), @Name nvarchar(128), @IsFilling bit, @Call nvarchar(1000);
    WHILE @Position IS NOT NULL
    BEGIN
        SELECT @Name = TableName FROM #Table WHERE Position = @Position;
        -- Until a backfill ends, the checks of values do not apply.
        SET @IsFilling = CASE WHEN EXISTS (SELECT 1 FROM ${etl}.[Backfill] WHERE TableName = @Name AND Status IN ('pending', 'filling')) THEN 1 ELSE 0 END;
        SET @Call = ${literal("EXEC " + etl + ".[Audit")} + REPLACE(@Name, N']', N']]') + N'] @IsFilling;';
        BEGIN TRY
            EXEC sp_executesql @Call, N'@IsFilling bit', @IsFilling;
        END TRY
        BEGIN CATCH
            INSERT INTO #Check (CheckName, Offenders, Sample) VALUES (N'table can be checked', 1, ERROR_MESSAGE());
        END CATCH;
        UPDATE #Check SET TableName = @Name WHERE TableName IS NULL;
        SET @Position = (SELECT MIN(Position) FROM #Table WHERE Position > @Position);
    END;

    SELECT TableName, CheckName, Offenders, CAST(Sample AS nvarchar(400)) AS Sample
    FROM #Check
    WHERE Offenders > 0 OR @All = 1
    ORDER BY CheckId;

    IF @Throw = 1 AND EXISTS (SELECT 1 FROM #Check WHERE Offenders > 0)
        THROW ${errors.NEEDS_ATTENTION}, N'The audit found damage. Its result rows say where.', 1;
END;
</@c.procedure>
