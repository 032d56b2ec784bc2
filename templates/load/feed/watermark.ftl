<#-- Context: Extract -->
<#import "/load/feed/source.ftl" as source>

<#macro begin x>
<#local zone = x.source.timeZone!"">
-- A row is stamped before it commits, so each load reads some way back. Unchanged rows are dropped below.
SET @FromTime = CASE WHEN YEAR(@MarkTime) > 1900 THEN DATEADD(second, -${x.lookbackSeconds}, @MarkTime) ELSE CAST('0001-01-01' AS datetime2) END;
<#if zone?has_content>
-- When the source's clocks change, an hour of stamps comes twice or not at all.
IF YEAR(@MarkTime) > 1900
    IF DATEPART(tzoffset, ${dialect.inZone("DATEADD(hour, -3, @FromTime)", zone)})
       <> DATEPART(tzoffset, ${dialect.inZone("DATEADD(hour, 3, @MarkTime)", zone)})
        SET @FromTime = DATEADD(hour, -1, @FromTime);
</#if>
<#if x.stampType != "time">
-- Stamps that are dates are read from the start of that day.
IF <#if x.stampType == "">@StampType IN ('date', 'text') AND </#if>@MarkTime = CAST(@MarkTime AS date)
    SET @FromTime = CAST(@FromTime AS date);
</#if>
</#macro>

<#macro scan x>
<#local column = x.source.changeColumn, text = "CAST(" + column + " AS nvarchar(50))">
<#local byTime = "(" + column + " >= @FromTime OR " + column + " IS NULL)">
<#local byText = "(CASE WHEN TRY_CAST(" + text + " AS datetimeoffset) < @FromTime THEN 0 ELSE 1 END = 1\n OR " + dialect.matchable(text) + " NOT LIKE '[0-9][0-9][0-9][0-9][-0-9]%')">
<#local either = "(@StampType <> 'text' AND " + byTime + "\n OR @StampType = 'text' AND " + byText + ")">
<@source.landSince x {"": either, "text": byText}[x.stampType]!byTime/>
</#macro>

<#macro advance x>
-- The mark is the latest stamp that is not after the clock: one from the future would hide what follows it.
DECLARE @Latest datetime2 = (SELECT MAX([_Stamp]) FROM #Landed WHERE [_Stamp] <= @At<#if x.source.timeZone??>
                             AND [_Stamp] <= ${x.localClock}</#if>);
IF @MarkTime IS NULL OR @Latest > @MarkTime SET @MarkTime = @Latest;
</#macro>
