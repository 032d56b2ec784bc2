<#-- Context: Undo -->
<#import "/common.ftl" as c>
<#import "/recovery/emptied.ftl" as lost>
<#import "/recovery/exclusive.ftl" as exclusive>
<#import "/recovery/limits.ftl" as limits>
<#import "/recovery/positions.ftl" as positions>
<#import "/recovery/rows.ftl" as rows>
<#import "/recovery/state.ftl" as state>

<#macro choose>
IF @RunId IS NULL
BEGIN
    -- The last load that wrote anything, to a table or to what is remembered for one.
    CREATE TABLE #Wrote (LoadId bigint NULL);
    INSERT INTO #Wrote (LoadId)
    SELECT MAX(LoadId) FROM ${etl}.[LoadLog]
    WHERE Kind IN ('load', 'backfill') AND Status = 'succeeded'
      AND RowsInserted + RowsUpdated + RowsVersioned + RowsDeleted > 0
    UNION ALL SELECT MAX(LoadId) FROM ${etl}.[Reject]
    UNION ALL SELECT MAX(LoadId) FROM ${etl}.[UndoReject]
    UNION ALL SELECT MAX(LoadId) FROM ${etl}.[FixedViolation];
<#list it.journals as j>
    INSERT INTO #Wrote (LoadId) SELECT MAX(_ByLoad) FROM ${j.name};
</#list>
<#list it.batched as t>
    IF EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = ${t.id} AND LastLoadId IS NULL)
        INSERT INTO #Wrote (LoadId) SELECT MAX(${t.createdLoadId}) FROM ${t.name};   -- a first load that stopped
</#list>
    SELECT @RunId = MAX(RunId) FROM ${etl}.[LoadLog]
    WHERE LoadId IN (SELECT LoadId FROM #Wrote) AND Kind IN ('load', 'backfill');
    IF @RunId IS NULL
        THROW ${errors.CANNOT_UNDO}, N'There is nothing to undo: the log has no run that wrote anything.', 1;
END;

DECLARE @Message nvarchar(max) = CONCAT(N'There is no run ', @RunId, N'. `starsmith history` lists the runs.');
IF NOT EXISTS (SELECT 1 FROM ${etl}.[Run] WHERE RunId = @RunId) EXEC ${etl}.[Fail] ${errors.BAD_ARGUMENT}, @Message;
IF NOT EXISTS (SELECT 1 FROM ${etl}.[LoadLog] WHERE RunId = @RunId AND Kind IN ('load', 'backfill'))
   OR EXISTS (SELECT 1 FROM ${etl}.[LoadLog] WHERE RunId = @RunId AND Status = 'undone')
BEGIN
    SET @Message = CONCAT(N'Run ', @RunId, N' cannot be undone: it is no load, or has been undone already.');
    EXEC ${etl}.[Fail] ${errors.CANNOT_UNDO}, @Message;
END;

<@limits.declare/>
SELECT @Message =
<@indent><@limits.obstacle/><#nt>
</@indent>
FROM ${etl}.[Run] AS r WHERE r.RunId = @RunId;
IF @Message IS NOT NULL
BEGIN
    SET @Message = CONCAT(N'Run ', @RunId, N' cannot be undone: ', @Message,
        N'. Mend the source and run with --resync or --rebuild, or restore a backup.');
    EXEC ${etl}.[Fail] ${errors.CANNOT_UNDO}, @Message;
END;

DECLARE @First bigint = (SELECT MIN(LoadId) FROM ${etl}.[LoadLog] WHERE RunId >= @RunId);
DECLARE @LastRunId bigint = (SELECT MAX(RunId) FROM ${etl}.[LoadLog]
                             WHERE LoadId >= @First AND Kind = 'load' AND Status <> 'undone');
CREATE TABLE #Undone (TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL, LoadId bigint NOT NULL,
                      Note nvarchar(1000) COLLATE DATABASE_DEFAULT NULL);
INSERT INTO #Undone (TableName, LoadId)
SELECT TableName, MIN(LoadId) FROM ${etl}.[UndoState] WHERE LoadId >= @First GROUP BY TableName;
IF @@ROWCOUNT = 0
    THROW ${errors.CANNOT_UNDO}, N'There is nothing to undo: no load has begun since that run did.', 1;
</#macro>

<#macro requireRows>
CREATE TABLE #Emptied (TableName nvarchar(128) NOT NULL);
<#list it.warehouse.loads as load>
<#local t = load.target, links = load.referrers?filter(link -> !link.isSelf)>
<#local hadRows = load.recordsRows?then(["EXISTS (SELECT 1 FROM " + etl + ".[TableState] WHERE TableName = " + t.id + " AND HasRows = 1)"], [])>
<#if hadRows?has_content || links?has_content>
IF ${t.isFact?then("NOT EXISTS (SELECT 1 FROM " + t.name + ")", lost.isEmpty(t))}
    IF ${(hadRows + links?map(link -> lost.pointsAt(link)))?join("\nOR ")}
        INSERT INTO #Emptied (TableName) VALUES (${t.id});
</#if>
</#list>
SET @Message = (SELECT MIN(TableName) FROM #Emptied)
    + N' has been emptied, and an undo would bring back only some of its rows. Restore it, or load it again.';
IF @Message IS NOT NULL EXEC ${etl}.[Fail] ${errors.CANNOT_UNDO}, @Message;
</#macro>

<#macro restorePositions>
UPDATE o
SET ${list(state.names?map(name -> name + " = j." + name))}
FROM ${etl}.[TableState] AS o
INNER JOIN #Undone AS u ON u.TableName = o.TableName
INNER JOIN ${etl}.[UndoState] AS j ON j.LoadId = u.LoadId;

IF @SkipChanges = 1
    UPDATE ${etl}.[TableState]
    SET Source = NULL, MarkTime = NULL, MarkNumber = NULL, MarkLsn = NULL, CopiedUntil = NULL, FeedState = NULL,
        ResyncDue = 1, SkippedUntil = SYSUTCDATETIME()
    WHERE TableName IN (SELECT TableName FROM #Undone) AND TableName IN (SELECT TableName FROM #Fed);
<#if it.forgetful?has_content>

<@c.block "@SkipChanges = 0"><@positions.requireAll it.forgetful/></@c.block>
</#if>
</#macro>

<#macro restoreRejects>
DELETE FROM ${etl}.[Reject] WHERE LoadId >= @First;
UPDATE r
SET Status = j.Status, Reason = j.Reason, BusinessKey = j.BusinessKey
FROM ${etl}.[Reject] AS r
INNER JOIN ${etl}.[UndoReject] AS j ON j.RejectId = r.RejectId
WHERE j.EntryId IN (SELECT MIN(EntryId) FROM ${etl}.[UndoReject] WHERE LoadId >= @First GROUP BY RejectId);
DELETE FROM ${etl}.[UndoReject] WHERE LoadId >= @First;
DELETE FROM ${etl}.[FixedViolation] WHERE LoadId >= @First;
</#macro>

<#macro log>
DELETE FROM ${etl}.[UndoState] WHERE LoadId >= @First;
UPDATE ${etl}.[LoadLog] SET Status = 'undone' WHERE LoadId >= @First AND Kind = 'load' AND Status = 'succeeded';

SELECT t.TableName, SUM(COALESCE(t.Removed, 0)) AS Removed, SUM(COALESCE(t.Restored, 0)) AS Restored
INTO #Totals
FROM (SELECT TableName, Removed, Restored FROM #Counted WHERE Removed > 0 OR Restored > 0
      UNION ALL SELECT TableName, 0, 0 FROM #Undone) AS t
GROUP BY t.TableName;

<@c.block "@DryRun = 0"><@exclusive.log "undo">TableName, Restored, Removed FROM #Totals</@exclusive.log></@c.block>

SELECT @RunId AS FirstRunId, @LastRunId AS LastRunId, t.TableName, t.Removed AS RowsRemoved, t.Restored AS RowsRestored, u.Note
FROM #Totals AS t LEFT JOIN #Undone AS u ON u.TableName = t.TableName
ORDER BY u.LoadId, t.TableName;
</#macro>

<@c.procedure "${etl}.[Undo]" "Takes back a run and all later ones, in one transaction: rows, remembered rows, rejects and positions.">
    @RunId bigint = NULL,    -- NULL is the last run that wrote anything
    @SkipChanges bit = 0,    -- 1 drops the changes that the feeds hold, and the next load reads in full
    @DryRun bit = 0          -- 1 counts the rows, and rolls back
AS
BEGIN
<@indent>
EXEC ${etl}.[RequireRecovery] N'undo';
<#if !settings.keepsUndo>
THROW ${errors.CANNOT_UNDO}, N'Nothing can be undone: the model has `keep_undo: 0`, so loads keep no journal.', 1;
<#else>
IF @@TRANCOUNT > 0
    THROW ${errors.WRONG_CALL}, N'Undo commits its own work. Call it outside a transaction.', 1;
IF @SkipChanges IS NULL OR @DryRun IS NULL
    THROW ${errors.BAD_ARGUMENT}, N'@SkipChanges and @DryRun must be 0 or 1.', 1;
<@exclusive.begin/>
<@stage title="Choose the loads"><@choose/></@stage>
<@stage title="Refuse an emptied table"><@requireRows/></@stage>
<@stage title="Restore positions">
SELECT TableName INTO #Fed FROM ${etl}.[TableState] WHERE Source IS NOT NULL;
<@restorePositions/>
</@stage>
<@stage title="Remove new rows">
-- Of each journal, only the first entry for each older row is kept. Then the rows that the loads inserted go.
-- They lie above the last older surrogate key, or from the lowest key that a load noted.
CREATE TABLE #Counted (TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL, Removed bigint NULL, Restored bigint NULL);
<#list it.pointingAhead as j>
<@rows.release j/>
</#list>
<#list it.journals?reverse as j>

<@rows.remove j/>
</#list>
<#list it.calendars as t>

DELETE FROM ${t.name} WHERE ${t.createdLoadId} >= @First;
INSERT INTO #Counted (TableName, Removed) VALUES (${t.id}, ROWCOUNT_BIG());
</#list>
</@stage>
<@stage title="Restore old rows">
-- Deleted rows return, overwritten ones get their values back, and closed versions are opened again.
DECLARE @NotJournaled nvarchar(400) = N'Deleted rows have returned without the columns that the model does not have.';
<#list it.journals as j>

<@rows.restore j>
<#if it.pointsAhead(j)>
<@rows.reinsert j j.unlinkedRow("j")/>
<#else>
<@rows.reinsert j j.row("j")/>
<@rows.overwrite j/>
</#if>
</@rows.restore>
</#list>
<#list it.pointingAhead as j>
<@rows.restore j><@rows.overwrite j/></@rows.restore>
</#list>
</@stage>
<@stage title="Restore rejects"><@restoreRejects/></@stage>
<@stage title="Log"><@log/></@stage>

IF @DryRun = 1 ROLLBACK TRANSACTION; ELSE COMMIT TRANSACTION;
</#if>
</@indent>
END;
</@c.procedure>
