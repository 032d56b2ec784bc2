<#import "/common.ftl" as c>
<#import "/load/journal.ftl" as journal>
<@c.procedure "${etl}.[HandleBadRows]" "Fails the load over the caller's #Bad rows, or records them as rejects. A row that a later good\nchange supersedes never fails a load.">
    @LoadId bigint,
    @TableName nvarchar(128),
    @Quarantine bit,
    @Rejected bigint OUTPUT,
    @IsFull bit = 0   -- 1: nor does a state that the source has left behind, met on the way to a full read
AS
BEGIN
    SET NOCOUNT ON;

    -- Nobody can correct a past state (1) at its source. It is excused (2) by a full read, and once it is a reject.
    IF @Quarantine = 0
        UPDATE b SET IsPast = 2
        FROM #Bad AS b
        WHERE b.IsPast = 1
          AND (@IsFull = 1 OR EXISTS (SELECT 1 FROM ${etl}.[Reject] AS r
                                      WHERE r.TableName = @TableName
                                        AND r.RowHash = CAST(HASHBYTES('SHA2_256', b.RowData) AS binary(32))));

    DECLARE @Count bigint = (SELECT COUNT_BIG(*) FROM #Bad WHERE Status <> 'superseded' AND IsPast < 2);
    IF @Quarantine = 0 AND @Count > 0
    BEGIN
        DECLARE @Message nvarchar(max);
        SELECT TOP (1) @Message = CONCAT(@TableName, N': ', @Count, N' bad row(s), so nothing was loaded. At key ',
            LEFT(BusinessKey, 300), N': ', Reason, N'. ',
            CASE WHEN IsPast = 1 THEN N'The source has deleted it since: run with --resync to keep it as a reject. ' END,
            N'The row: ', LEFT(RowData, 1000))
        FROM #Bad
        WHERE Status <> 'superseded' AND IsPast < 2
        ORDER BY BusinessKey, Reason;
        EXEC ${etl}.[Fail] ${errors.BAD_ROWS}, @Message;
    END;

    SELECT RowHash, MIN(BusinessKey) AS BusinessKey, MIN(Reason) AS Reason, MIN(RowData) AS RowData, MIN(Status) AS Status
    INTO #DistinctBad
    FROM (SELECT CAST(HASHBYTES('SHA2_256', RowData) AS binary(32)) AS RowHash, BusinessKey, Reason, RowData, Status
          FROM #Bad) AS b
    GROUP BY RowHash;
    SET @Rejected = ROWCOUNT_BIG();

    -- A row that is read again keeps its one reject.
<@indent><@journal.rejects "r.RowHash IN (SELECT RowHash FROM #DistinctBad)\n  AND NOT EXISTS (SELECT 1 FROM " + etl + ".[UndoReject] AS j WHERE j.LoadId = @LoadId AND j.RejectId = r.RejectId)"/></@indent>
    UPDATE r
    SET Status = b.Status, Reason = b.Reason, BusinessKey = b.BusinessKey
    FROM ${etl}.[Reject] AS r
    INNER JOIN #DistinctBad AS b ON r.TableName = @TableName AND r.RowHash = b.RowHash;

    INSERT INTO ${etl}.[Reject] (LoadId, TableName, BusinessKey, Reason, RowData, RowHash, Status)
    SELECT @LoadId, @TableName, b.BusinessKey, b.Reason, b.RowData, b.RowHash, b.Status
    FROM #DistinctBad AS b
    WHERE NOT EXISTS (SELECT 1 FROM ${etl}.[Reject] AS r WHERE r.TableName = @TableName AND r.RowHash = b.RowHash);
END;
</@c.procedure>
