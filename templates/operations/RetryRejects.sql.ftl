<#import "/common.ftl" as c>
<#import "/operations/exclusive.ftl" as exclusive>
<@c.procedure "${etl}.[RetryRejects]" "Marks open rejects for the next load of their table. One that a newer row has superseded is never retried.">
    @TableName nvarchar(128) = NULL,   -- NULL is every table
    @RejectId bigint = NULL            -- NULL is every open reject
AS
BEGIN
    EXEC ${etl}.[RequireTable] @TableName;
    IF @RejectId IS NOT NULL AND NOT EXISTS (SELECT 1 FROM ${etl}.[Reject]
                                             WHERE RejectId = @RejectId AND Status IN ('open', 'retry')
                                               AND (@TableName IS NULL OR TableName = @TableName))
        THROW ${errors.BAD_ARGUMENT}, N'No open reject has that id. One that was superseded, retried or outdated cannot be retried.', 1;

<@exclusive.change>
UPDATE ${etl}.[Reject]
SET Status = 'retry'
WHERE Status = 'open' AND (@TableName IS NULL OR TableName = @TableName) AND (@RejectId IS NULL OR RejectId = @RejectId);
DECLARE @Marked bigint = ROWCOUNT_BIG();
</@exclusive.change>

    SELECT @Marked AS RejectsMarked;
END;
</@c.procedure>
