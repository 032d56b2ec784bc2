<#import "/common.ftl" as c>
<@c.procedure "${etl}.[FinishLoad]" "Records success and the new position, inside the transaction that wrote the rows.">
    @LoadId bigint,
    @Inserted bigint = 0,
    @Updated bigint = 0,
    @Versioned bigint = 0,
    @Deleted bigint = 0,
    @Rejected bigint = 0,
    @Source nvarchar(4000) = NULL,
    @MarkTime datetime2 = NULL,
    @MarkNumber bigint = NULL,
    @MarkLsn binary(10) = NULL,
    @CopiedUntil datetime2 = NULL,
    @Fork uniqueidentifier = NULL,
    @FeedState nvarchar(4000) = NULL,
    @HasRows bit = NULL
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @TableName nvarchar(128), @At datetime2, @Range nvarchar(400);
    SELECT @TableName = TableName, @At = Clock, @Range = KeyRange FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId;

    IF @Range IS NULL
    BEGIN
        UPDATE ${etl}.[TableState]
        SET LastLoadId = @LoadId, LastClock = @At, Source = @Source, MarkTime = @MarkTime,
            MarkNumber = @MarkNumber, MarkLsn = @MarkLsn, CopiedUntil = @CopiedUntil, Fork = @Fork, FeedState = @FeedState,
            HasRows = @HasRows, ResyncDue = NULL, ResyncScheduled = NULL
        WHERE TableName = @TableName;

        DELETE FROM ${etl}.[FailedRow] WHERE TableName = @TableName;
    END
    ELSE   -- the changes outside the range are still to come, so the position stays
        UPDATE ${etl}.[TableState] SET LastLoadId = @LoadId, LastClock = @At, HasRows = @HasRows WHERE TableName = @TableName;

    -- A reject that ends as it began leaves nothing to undo.
    IF EXISTS (SELECT 1 FROM ${etl}.[UndoReject] WHERE LoadId = @LoadId)
        DELETE j FROM ${etl}.[UndoReject] AS j
        INNER JOIN ${etl}.[Reject] AS r ON r.RejectId = j.RejectId
        WHERE j.LoadId = @LoadId AND r.Status = j.Status
          AND r.Reason = j.Reason COLLATE Latin1_General_100_BIN2
          AND r.BusinessKey = j.BusinessKey COLLATE Latin1_General_100_BIN2;

    UPDATE ${etl}.[LoadLog]
    SET Status = 'succeeded', FinishedAt = SYSUTCDATETIME(), RowsInserted = @Inserted, RowsUpdated = @Updated,
        RowsVersioned = @Versioned, RowsDeleted = @Deleted, RowsRejected = @Rejected
    WHERE LoadId = @LoadId;
END;
</@c.procedure>
