<#-- Context: Extract -->
<#import "/load/source.ftl" as source>

<#macro read x>
<#local column = x.source.changeColumn, zone = x.source.timeZone!"">
-- A row is stamped before it commits, so each load reads some way back. Unchanged rows are dropped below.
SET @FromTime = CASE WHEN YEAR(@MarkTime) > 1900 THEN DATEADD(second, -${x.lookbackSeconds}, @MarkTime) ELSE CAST('0001-01-01' AS datetime2) END;
<#if zone?has_content>
-- When the source's clocks change, an hour of stamps comes twice or not at all.
IF YEAR(@MarkTime) > 1900
    IF DATEPART(tzoffset, DATEADD(hour, -3, @FromTime) AT TIME ZONE '${zone}')
       <> DATEPART(tzoffset, DATEADD(hour, 3, @MarkTime) AT TIME ZONE '${zone}')
        SET @FromTime = DATEADD(hour, -1, @FromTime);
</#if>
-- Stamps that are dates are read from the start of that day.
SET @FromDay = CASE WHEN @MarkTime = CAST(@MarkTime AS date) THEN CAST(CAST(@FromTime AS date) AS datetime2) ELSE @FromTime END;

<@source.landSince x
    "(${column} >= @FromDay AND (${column} >= @FromTime OR SQL_VARIANT_PROPERTY(${column}, 'BaseType') = 'date')\n OR ${column} IS NULL)"
    {"_Stamp": "CAST(${column} AS datetimeoffset)"}/>
</#macro>

<#macro advance x>
-- The mark is the latest stamp that is not after the clock: one from the future would hide what follows it.
DECLARE @Latest datetime2 = (SELECT CAST(SWITCHOFFSET(MAX(_Stamp), '+00:00') AS datetime2) FROM #Landed
                             WHERE _Stamp <= CAST(@At AS datetimeoffset)<#if x.source.timeZone??>
                               AND _Stamp <= CAST(${x.localClock} AS datetimeoffset)</#if>);
IF @MarkTime IS NULL OR @Latest > @MarkTime SET @MarkTime = @Latest;
</#macro>
