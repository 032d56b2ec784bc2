<#-- Context: Recovery -->
<#import "/common.ftl" as c>

<#macro sample x>
<#local t = x.target, j = x.journal!"", first = t.key[0]>
<#local isNow = t.isVersioned?then(t.isCurrent("n"), t.isPeriodic?then(t.updatedLoadId.of("n") + " >= @First", ""))>
WITH was AS (
<#if j?has_content>
    SELECT j._Step, ${x.row("j")}
    FROM ${j.name} AS j
    WHERE j._ByLoad >= @First AND j._Operation = 'R' AND COALESCE(${t.createdLoadId.of("j")}, 0) < @First<#if t.isVersioned>
      AND ${t.isCurrent("j")}
    UNION ALL
    SELECT j._Step, ${x.row("o")}
    FROM ${j.name} AS j INNER JOIN ${t.name} AS o ON ${j.same("o", "j")}
    WHERE j._ByLoad >= @First AND j._Operation = 'C' AND COALESCE(${t.createdLoadId.of("o")}, 0) < @First</#if>),
<#else>
    SELECT 0 AS _Step, ${x.row("o")} FROM ${t.name} AS o WHERE 1 = 0),
</#if>
picked AS (
    SELECT * FROM (SELECT DISTINCT TOP (@Top) ${t.keyOf("o")} FROM was AS o ORDER BY ${t.keyOf("o")}) AS k
    UNION
    SELECT * FROM (SELECT TOP (@Top) ${t.keyOf("n")} FROM ${t.name} AS n
                   WHERE ${c.all([j?has_content?then(t.createdLoadId, t.updatedLoadId).of("n") + " >= @First", t.isVersioned?then(isNow, "")])}
                     AND NOT EXISTS (SELECT 1 FROM was AS o WHERE ${t.sameKey("o", "n")})
                   ORDER BY ${t.keyOf("n")}) AS k)
INSERT INTO #Sample (TableName, BusinessKey, Change, Position, ColumnName, OldValue, NewValue)
SELECT ${t.id}, ${x.key.text("k")},
       CASE WHEN ${first.of("n")} IS NULL THEN 'deleted' WHEN o._Step IS NULL THEN '${j?has_content?then("inserted", "written")}' ELSE 'changed' END,
       v.*
FROM picked AS k
OUTER APPLY (SELECT TOP (1) * FROM was AS o WHERE ${t.sameKey("o", "k")} ORDER BY o._Step) AS o
LEFT JOIN ${t.name} AS n ON ${c.all([t.rowsOf("n", "k"), isNow, t.hasMemberFlags?then(t.deleted("n") + " = 0", "")])}
CROSS APPLY (VALUES
<#list x.values as v>
    (${v?counter}, ${v.name.literal}, ${v.before},
     ${v.after})<#sep>,</#sep>
<#else>
    (0, N'', N'', N'')
</#list>
) AS v (Position, ColumnName, OldValue, NewValue);
</#macro>

<@c.procedure "${etl}.[ShowChanges]" "A sample of the rows that a run and all later ones changed, with old and new values.\nOld values come from the journal.">
    @RunId bigint,
    @TableName nvarchar(128) = NULL,   -- NULL is every table
    @Top int = 5                       -- so many changed rows of each table, and so many new ones
AS
BEGIN
<@indent>
SET NOCOUNT ON;
EXEC ${etl}.[RequireTable] @TableName;

DECLARE @First bigint = (SELECT MIN(LoadId) FROM ${etl}.[LoadLog] WHERE RunId >= @RunId);
<#if settings.keepsUndo>
IF NOT EXISTS (SELECT 1 FROM ${etl}.[UndoState] WHERE RunId <= @RunId) OR @First IS NULL
    THROW ${errors.BAD_ARGUMENT}, N'The journal does not hold that run. `starsmith history` lists those that can be undone.', 1;
</#if>
CREATE TABLE #Sample (
    TableName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL, BusinessKey nvarchar(max) COLLATE DATABASE_DEFAULT NULL,
    Change varchar(8) COLLATE DATABASE_DEFAULT NOT NULL, Position int NOT NULL, ColumnName nvarchar(128) NOT NULL,
    OldValue nvarchar(4000) COLLATE Latin1_General_100_BIN2 NULL, NewValue nvarchar(4000) COLLATE Latin1_General_100_BIN2 NULL);
<#list it.changes as x>

<@c.block "@TableName IS NULL OR @TableName = " + x.target.id><@sample x/></@c.block>
</#list>

SELECT TableName, BusinessKey, Change, ColumnName, OldValue, NewValue
FROM #Sample
WHERE Change <> 'changed' OR COALESCE(N'"' + OldValue + N'"', N'') <> COALESCE(N'"' + NewValue + N'"', N'')
ORDER BY TableName, Change, BusinessKey, Position;
</@indent>
END;
</@c.procedure>
