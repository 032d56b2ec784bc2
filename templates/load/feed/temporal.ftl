<#-- Context: Extract -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

<#macro begin x>
<#local start = splice("@PeriodStart"), end = splice("@PeriodEnd")>
SELECT @PeriodStart = MAX(CASE WHEN c.generated_always_type = 1 THEN QUOTENAME(c.name) ELSE N'' END),
       @PeriodEnd = MAX(CASE WHEN c.generated_always_type = 2 THEN QUOTENAME(c.name) ELSE N'' END)
FROM ${x.prefix}sys.columns AS c
INNER JOIN ${x.prefix}sys.tables AS t ON t.object_id = c.object_id
WHERE t.object_id = ${source.objectId(x)} AND t.temporal_type = 2;
IF @PeriodStart IS NULL
<@c.fail errors.SOURCE_NOT_SET_UP x.target.table.id + ": " + x.source.table.plain + " is not a system-versioned temporal table, or this user may not see it."/>

-- A state is stamped when its transaction begins, so each load reads some way back.
SET @FromTime = COALESCE(DATEADD(second, -${x.lookbackSeconds}, @MarkTime), '0001-01-01');
SET @MarkTime = SYSUTCDATETIME();

-- From SQL Server 2017 history can expire. The units are 3 to 6: day, week, month, year.
DECLARE @KeptDays int;
IF @IsFull = 0 AND COL_LENGTH(N'sys.tables', N'history_retention_period') IS NOT NULL
BEGIN
    SET @Sql = <@quoted>SELECT @KeptDays = history_retention_period * CHOOSE(history_retention_period_unit - 2, 1, 7, 28, 365)
        FROM ${x.prefix}sys.tables WHERE object_id = ${source.objectId(x)} AND history_retention_period > 0;</@quoted>;
    EXEC sp_executesql @Sql, N'@KeptDays int OUTPUT', @KeptDays OUTPUT;
END;
IF DATEDIFF(hour, @FromTime, @MarkTime) / 24 >= @KeptDays
<@c.fail errors.POSITION_LOST source.lost(x, "the history of " + x.source.table.plain + " has expired since the last load")/>

-- Each state arrives when it starts and leaves when it ends. A successor outweighs the leaving.
<@source.land x=x read=x.arrival.fromNamed("r") spliced=true
    envelope={"_Operation": "e._Operation", "_Sequence": "DENSE_RANK() OVER (ORDER BY e._Time)", "_Time": "e._Time"}>
FROM (
    SELECT ${x.arrival.fromSource.selects},
           ${start} AS _Start, ${end} AS _End
    FROM ${source.name(x)} FOR SYSTEM_TIME ALL AS ${source.alias(x)}
    WHERE (${start} >= @FromTime OR ${end} >= @FromTime AND ${end} < '9999-12-31')<#if x.source.where??>
      AND (${x.source.where})</#if>
) AS r
CROSS APPLY (VALUES ('U', r._Start), ('D', r._End)) AS e (_Operation, _Time)
WHERE e._Time >= @FromTime AND e._Time < '9999-12-31'
</@source.land>
</#macro>

<#macro scan x>
<@source.landAllIf x ""/>
</#macro>
