<#import "/common.ftl" as c>
<#import "/operations/exclusive.ftl" as exclusive>
<@c.procedure "${etl}.[PurgeLog]" "Deletes old rows of LoadLog and Run. It keeps each table's last success and last attempt, and\nevery load that another control table names.">
    @OlderThanDays int
AS
BEGIN
<@exclusive.requireDays/>

<@exclusive.change>
SELECT LoadId, RunId INTO #Purged FROM ${etl}.[LoadLog]
WHERE FinishedAt <= @Before
  AND LoadId NOT IN (SELECT LastLoadId FROM ${etl}.[TableState] WHERE LastLoadId IS NOT NULL
                     UNION SELECT MAX(LoadId) FROM ${etl}.[LoadLog] GROUP BY TableName
                     UNION SELECT AfterLoadId FROM ${etl}.[Backfill]
                     UNION SELECT LoadId FROM ${etl}.[Reject]
                     UNION SELECT LoadId FROM ${etl}.[FailedRow]
                     UNION SELECT LoadId FROM ${etl}.[FixedViolation]);
DELETE FROM ${etl}.[LoadLog] WHERE LoadId IN (SELECT LoadId FROM #Purged);
DECLARE @Loads bigint = ROWCOUNT_BIG();
DELETE FROM ${etl}.[CheckResult] WHERE LoadId NOT IN (SELECT LoadId FROM ${etl}.[LoadLog]);

-- A run that has left the log cannot be undone, nor can those before it.
DELETE FROM ${etl}.[UndoState] WHERE RunId <= (SELECT MAX(RunId) FROM #Purged);

DELETE r FROM ${etl}.[Run] AS r
WHERE r.FinishedAt <= @Before AND NOT EXISTS (SELECT 1 FROM ${etl}.[LoadLog] AS l WHERE l.RunId = r.RunId);
DECLARE @Runs bigint = ROWCOUNT_BIG();
</@exclusive.change>

    SELECT @Loads AS LoadsDeleted, @Runs AS RunsDeleted;
END;
</@c.procedure>
