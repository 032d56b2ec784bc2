<#-- Context: Extract -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

<#-- The states that meet a condition, with some values, their key as converted, and their period. -->
<#macro states x values condition isFiltered=true>
SELECT <#if values?has_content>${values},
       </#if><#list x.matchedKey as key>${key} AS _Key${key?counter},
       </#list>${splice("@PeriodStart")} AS _Start, ${splice("@PeriodEnd")} AS _End
FROM ${source.name(x)} FOR SYSTEM_TIME ALL AS ${source.alias(x)}
WHERE ${condition}<#if isFiltered && x.source.where??>
  AND (${x.source.where})</#if>
</#macro>

<#macro begin x>
<#local start = splice("@PeriodStart"), end = splice("@PeriodEnd"), keys = x.matchedKey>
<#local isNow = "@Scheduled = 1 AND ${end} >= '9999-12-31'">
<#local isRecent = "(${start} >= @FromTime OR ${end} >= @FromTime AND ${end} < '9999-12-31')">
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
IF YEAR(@FromTime) > 1 AND COL_LENGTH(N'sys.tables', N'history_retention_period') IS NOT NULL
BEGIN
    SET @Sql = <@quoted>SELECT @KeptDays = history_retention_period * CHOOSE(history_retention_period_unit - 2, 1, 7, 28, 365)
        FROM ${x.prefix}sys.tables WHERE object_id = ${source.objectId(x)} AND history_retention_period > 0;</@quoted>;
    EXEC sp_executesql @Sql, N'@KeptDays int OUTPUT', @KeptDays OUTPUT;
END;
IF DATEDIFF(hour, @FromTime, @MarkTime) / 24 >= @KeptDays
<@c.fail errors.POSITION_LOST source.lost(x, "the history of " + x.source.table.plain + " has expired since the last load")/>

<@source.findRepeats x/>

-- Each state arrives when it starts and leaves when it ends. A successor outweighs the leaving.
<@source.land x=x read=x.arrival.fromNamed("r") spliced=true
    envelope={"_Operation": "r._Operation", "_Sequence": "DENSE_RANK() OVER (ORDER BY r._Time)", "_Time": "r._Time"}>
FROM (
    SELECT s.*, e._Operation, e._Time
    FROM (
<@indent by=8><@states x x.arrival.fromSource.selects isRecent/></@indent>
    ) AS s
    CROSS APPLY (VALUES ('U', s._Start), ('D', s._End)) AS e (_Operation, _Time)
    WHERE e._Time >= @FromTime AND e._Time < '9999-12-31'
    UNION ALL
    -- Where a key has no successor, another row that holds it at that time takes over.
    SELECT s.*, 'U', g._Time
    FROM (
        SELECT <#list keys as key>s._Key${key?counter}, </#list>e._Time
        FROM (
<@indent by=12><@states x "" isRecent/></@indent>
        ) AS s
        CROSS APPLY (VALUES ('U', s._Start), ('D', s._End)) AS e (_Operation, _Time)
        WHERE @KeyMayRepeat = 1 AND e._Time >= @FromTime AND e._Time < '9999-12-31'
        GROUP BY <#list keys as key>s._Key${key?counter}, </#list>e._Time
        HAVING MAX(e._Operation) = 'D'
    ) AS g
    INNER JOIN (
<@indent by=8><@states x x.arrival.fromSource.selects "@KeyMayRepeat = 1 AND " + end + " >= @FromTime"/></@indent>
    ) AS s ON <#list keys as key>s._Key${key?counter} = g._Key${key?counter} AND </#list>s._Start < g._Time AND g._Time < s._End
    UNION ALL
    -- The resync of a migration takes each row as it is now.
    SELECT s.*, 'U', @MarkTime
    FROM (
<@indent by=8><@states x x.arrival.fromSource.selects isNow/></@indent>
    ) AS s
<#if x.source.where??>
    UNION ALL
    SELECT s.*, 'D', @MarkTime
    FROM (
<@indent by=8><@states x x.arrival.fromSource.selects isNow + " AND " + source.isOutside(x) false/></@indent>
    ) AS s
</#if>
) AS r
</@source.land>
</#macro>

<#macro scan x>
<@source.landAllIf x ""/>
</#macro>
