<#import "/common.ftl" as c>
<@c.procedure "${etl}.[JudgeChecks]" "Logs the results in the caller's #Checked. A failed check rolls the load back,\nunless it only warns or the run accepts it.">
    @LoadId bigint,
    @TableName nvarchar(128)
AS
BEGIN
    SET NOCOUNT ON;

    -- A table variable keeps its rows through a rollback.
    DECLARE @Results TABLE (Position int NOT NULL, CheckName nvarchar(128) NOT NULL, Outcome varchar(8) NOT NULL,
                            Detail nvarchar(1000) NULL);
    DECLARE @Accepted nvarchar(max) =
        (SELECT UPPER(N',' + Accepted + N',') FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId);
    INSERT INTO @Results (Position, CheckName, Outcome, Detail)
    SELECT ROW_NUMBER() OVER (ORDER BY CheckName), CheckName,
           CASE WHEN Detail IS NULL THEN 'passed'
                WHEN CHARINDEX(UPPER(N',' + CheckName + N','), @Accepted) > 0
                  OR CHARINDEX(UPPER(N',' + @TableName + N'.' + CheckName + N','), @Accepted) > 0 THEN 'accepted'
                WHEN OnlyWarns = 1 THEN 'warned'
                ELSE 'failed' END,
           Detail
    FROM #Checked;

    DECLARE @Position int = 0, @Summary nvarchar(max), @Text nvarchar(max);
    WHILE EXISTS (SELECT 1 FROM @Results WHERE Position > @Position AND Outcome <> 'passed')
    BEGIN
        SELECT TOP (1) @Position = Position, @Text = CONCAT(N'check ', CheckName, N' ', Outcome, N': ', Detail)
        FROM @Results WHERE Position > @Position AND Outcome <> 'passed' ORDER BY Position;
        SET @Summary = CONCAT(@Summary + N'; ', @Text);
    END;

    -- A preview goes on, to show what the load would have written, and is rolled back as a whole.
    DECLARE @Stops bit = CASE WHEN EXISTS (SELECT 1 FROM @Results WHERE Outcome = 'failed')
                               AND NOT ${c.isPreview} THEN 1 ELSE 0 END;
    IF @Stops = 1 ROLLBACK TRANSACTION;

    INSERT INTO ${etl}.[CheckResult] (LoadId, TableName, CheckName, Outcome, Detail)
    SELECT @LoadId, @TableName, CheckName, Outcome, Detail FROM @Results;
    UPDATE ${etl}.[LoadLog] SET Checks = LEFT(@Summary, 2000) WHERE LoadId = @LoadId;

    IF @Stops = 1
    BEGIN
        SET @Text = CONCAT(@TableName, N': ', LEFT(@Summary, 1500),
            N'. Nothing was loaded. If the rows are right, run with --accept and the check''s name.');
        EXEC ${etl}.[Fail] ${errors.CHECK_FAILED}, @Text;
    END;
END;
</@c.procedure>
