<#-- Context: Recovery -->
<#import "/common.ftl" as c>
<#import "/recovery/limits.ftl" as limits>
<@c.procedure "${etl}.[History]" "One row per run, the newest first: what it wrote, and whether it can still be undone. Times are UTC.">
    @Top int = 20,
    @ByTable bit = 0   -- 1 gives a row per run and table
AS
BEGIN
<@indent>
SET NOCOUNT ON;

<@limits.declare/>

SELECT TOP (@Top) r.RunId, r.Clock, r.StartedAt, r.FinishedAt,
<@indent by=7><@limits.obstacle/> AS Obstacle
</@indent>
INTO #Runs
FROM ${etl}.[Run] AS r
WHERE EXISTS (SELECT 1 FROM ${etl}.[LoadLog] AS l WHERE l.RunId = r.RunId)
ORDER BY r.RunId DESC;

SELECT r.RunId, r.Clock, r.StartedAt, r.FinishedAt, l.Kind, l.TableName, l.Tables,
       CASE WHEN l.Undone > 0 THEN 'undone' WHEN l.Failed > 0 THEN 'failed'
            WHEN l.Running > 0 THEN 'running' ELSE 'succeeded' END AS Status,
       l.Inserted, l.Updated, l.Versioned, l.Deleted, l.Rejected, l.ChecksPassed, l.ChecksNotPassed, l.Checks,
       CAST(CASE WHEN l.Loads > 0 AND l.Undone = 0 AND r.Obstacle IS NULL THEN 1 ELSE 0 END AS bit) AS CanUndo,
       CASE WHEN l.Loads > 0 AND l.Undone = 0 THEN COALESCE(N'no: ' + r.Obstacle, N'yes') END AS Undo
FROM #Runs AS r
INNER JOIN (SELECT RunId, TableName, MAX(Mode) AS Kind, COUNT(DISTINCT Name) AS Tables, MIN(LoadId) AS FirstLoad,
                   SUM(IIF(Kind = 'load', 1, 0)) AS Loads, SUM(IIF(Status = 'undone', 1, 0)) AS Undone,
                   SUM(IIF(Status = 'failed', 1, 0)) AS Failed, SUM(IIF(Status = 'running', 1, 0)) AS Running,
                   SUM(Passed) AS ChecksPassed, SUM(Made - Passed) AS ChecksNotPassed, NULLIF(MAX(COALESCE(Checks, N'')), N'') AS Checks,
<#list ["Inserted", "Updated", "Versioned", "Deleted", "Rejected"] as count>
                   SUM(COALESCE(Rows${count}, 0)) AS ${count}<#sep>,</#sep>
</#list>
            FROM (SELECT LoadId, RunId, TableName AS Name, CASE WHEN @ByTable = 1 THEN TableName END AS TableName,
                         Kind, Status, RowsInserted, RowsUpdated, RowsVersioned, RowsDeleted, RowsRejected, Checks,
                         CASE WHEN IsRebuild = 1 THEN 'rebuild' WHEN KeyRange IS NOT NULL THEN 'range' ELSE Kind END AS Mode,
                         (SELECT COUNT(*) FROM ${etl}.[CheckResult] AS c WHERE c.LoadId = l.LoadId) AS Made,
                         (SELECT COUNT(*) FROM ${etl}.[CheckResult] AS c WHERE c.LoadId = l.LoadId AND c.Outcome = 'passed') AS Passed
                  FROM ${etl}.[LoadLog] AS l WHERE RunId IN (SELECT RunId FROM #Runs)) AS l
            GROUP BY RunId, TableName) AS l ON l.RunId = r.RunId
ORDER BY r.RunId DESC, l.FirstLoad;
</@indent>
END;
</@c.procedure>
