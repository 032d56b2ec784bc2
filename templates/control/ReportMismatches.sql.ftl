<#import "/common.ftl" as c>
<@c.procedure "${etl}.[ReportMismatches]" "Prints every row of the caller's #Mismatch, and fails if there is any.">
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @Problem nvarchar(1000) = (SELECT MIN(Problem) FROM #Mismatch), @Message nvarchar(max);
    IF @Problem IS NULL RETURN;

    SELECT @Message = CONCAT(N'Nothing was changed, because of ', COUNT(*), N' mismatch(es) with the model.') FROM #Mismatch;
    WHILE @Problem IS NOT NULL
    BEGIN
        PRINT @Problem;
        SET @Message = CONCAT(@Message, NCHAR(10), @Problem, N'.');
        SET @Problem = (SELECT MIN(Problem) FROM #Mismatch WHERE Problem > @Problem);
    END;
    EXEC ${etl}.[Fail] ${errors.TABLE_MISFIT}, @Message;
END;
</@c.procedure>
