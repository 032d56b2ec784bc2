<#import "/common.ftl" as c>
<@c.procedure "${etl}.[ReadPosition]" "How far a table's source has been read. A first load and a resync read it all.">
    @TableName nvarchar(128),
    @Source nvarchar(4000),
    @Resync bit,
    @IsFull bit OUTPUT,
    @Scheduled bit OUTPUT,   -- 1: it is the resync of a migration, which keeps the rows that the source lacks
    @MarkTime datetime2 = NULL OUTPUT,
    @MarkNumber bigint = NULL OUTPUT,
    @MarkLsn binary(10) = NULL OUTPUT,
    @CopiedUntil datetime2 = NULL OUTPUT,
    @Fork uniqueidentifier = NULL OUTPUT,
    @FeedState nvarchar(4000) = NULL OUTPUT,
    @Drains bit = 0   -- 1: a resync gets the position too, to apply first what the feed still holds
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @Stored nvarchar(4000), @Message nvarchar(max);
    SELECT @Stored = Source, @MarkTime = MarkTime, @MarkNumber = MarkNumber, @MarkLsn = MarkLsn,
           @CopiedUntil = CopiedUntil, @Fork = Fork, @FeedState = FeedState
    FROM ${etl}.[TableState]
    WHERE TableName = @TableName AND Source IS NOT NULL AND (@Resync = 0 OR @Drains = 1 AND Source = @Source);

    IF @Stored <> @Source
    BEGIN
        SET @Message = CONCAT(@TableName, N': the stored position belongs to "', @Stored,
            N'", but the source is now "', @Source, N'". Run with --resync.');
        EXEC ${etl}.[Fail] ${errors.POSITION_LOST}, @Message;
    END;
    SET @Scheduled = CASE WHEN @Resync = 0 AND EXISTS (SELECT 1 FROM ${etl}.[TableState]
                                                       WHERE TableName = @TableName AND ResyncScheduled = 1) THEN 1 ELSE 0 END;
    SET @IsFull = CASE WHEN @Stored IS NULL OR @Resync = 1 OR @Scheduled = 1 THEN 1 ELSE 0 END;
END;
</@c.procedure>
