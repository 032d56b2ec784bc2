<#-- Context: Extract -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>
<#import "/cdc/capture.ftl" as capture>

<#function changesOf x followed>
<#return x.prefix + "cdc.[fn_cdc_get_all_changes_" + splice("REPLACE(@Instance" + followed.suffix + ", N']', N']]')") + "](@FromLsn, @ToLsn, N'all update old')">
</#function>

<#-- The first LSN that every instance still holds, or NULL if one has not started. -->
<#macro readMinimum x>
SELECT @MinLsn = CASE WHEN COUNT(start_lsn) = COUNT(*) THEN MAX(start_lsn) END
FROM ${x.prefix}cdc.change_tables
WHERE capture_instance IN (<#list x.tracking.followed as followed>@Instance${followed.suffix}<#sep>, </#list>);
</#macro>

<#macro checkRetention x>
IF @FromLsn < @MinLsn
<@c.fail errors.POSITION_LOST source.lost(x, "CDC no longer holds all changes since the last load")/>
</#macro>

<#-- A change's operation, checked against the rows that the source holds now where CDC cannot tell. -->
<#function operation x>
<#if !x.source.isOrdered><#return "c._Operation"></#if>
<#local where = x.source.where???then(" WHERE (" + (x.source.where!"") + ")", "")>
<#local held = "EXISTS (SELECT 1 FROM (SELECT " + x.rowKey.unconverted + " FROM " + source.name(x) + where + ") AS held\n                  WHERE ">
<#local isHeld = held + x.rowKey.same("held", "c") + ")\n       OR NOT (" + x.rowKey.isKnown("c") + ")\n      AND " + held + x.rowKey.sameOrNull("held", "c") + ")">
<#return x.keepsDeleted?then(
    "CASE WHEN c._Operation <> 'K' THEN c._Operation\n     WHEN " + isHeld + " THEN 'K' ELSE 'D' END",
    "CASE WHEN c._Operation <> 'D' OR @KeyMayRepeat = 0 THEN c._Operation\n     WHEN " + isHeld + " THEN 'X' ELSE 'D' END")>
</#function>

<#macro landChanges x>
<#local envelope = {
    "_Operation": operation(x),
    "_Sequence": "DENSE_RANK() OVER (ORDER BY c._Lsn)",
    "_Time": x.tracking.commitToUtc("c._CommitTime", "c._Lsn"),
    "_InCopy": "CASE WHEN CAST(c._CommitTime AS datetime2) <= @CopiedUntil THEN 1 ELSE 0 END"}>
<#if x.source.tracks?has_content>
<@source.landChangedKeys x true; followed>${changesOf(x, followed)} AS changed</@source.landChangedKeys>
<#elseif x.isWrapped>
<@source.land x x.arrival.fromNamed("c") envelope>
FROM ${x.tracking.wrapper("Changes")}(@FromLsn, @ToLsn) AS c
</@source.land>
<#else>
<@source.land x x.arrival.fromNamed("c") envelope true>
FROM (
<@indent><@capture.changes x changesOf(x, x.tracking.followed[0])/></@indent>
) AS c
</@source.land>
</#if>
</#macro>

<#assign offset = "CAST(DATEPART(tzoffset, SYSDATETIMEOFFSET()) AS nvarchar(10))">

<#macro findTurn x>
<#local zone = " AT TIME ZONE '" + x.source.serverTimeZone + "'">
-- When the server's clock goes back, an hour of commit times comes twice. This LSN starts its second pass.
IF DATEPART(tzoffset, DATEADD(hour, -3, @MarkTime)${zone})
   > DATEPART(tzoffset, DATEADD(hour, 3, CAST(${x.prefix}sys.fn_cdc_map_lsn_to_time(@ToLsn) AS datetime2))${zone})
   OR DATEDIFF(day, @MarkTime, SYSDATETIME()) > 100
    SELECT @TurnLsn = MAX(start_lsn)
    FROM (SELECT start_lsn, tran_end_time, LAG(tran_end_time) OVER (ORDER BY start_lsn) AS _Before
          FROM ${x.prefix}cdc.lsn_time_mapping
          WHERE tran_end_time >= DATEADD(hour, -2, @MarkTime)) AS m
    WHERE tran_end_time < DATEADD(minute, -1, _Before);
</#macro>

<#macro begin x>
<#local sys = x.prefix + "sys.", isOrdered = x.source.isOrdered>
<@capture.declare/>
<@capture.requireDatabase x/>
<#list x.tracking.followed as followed>
<#if x.isWrapped>
SELECT @Instance = CaptureInstance FROM ${etl}.[TableState] WHERE TableName = @TableName;
</#if>
<@capture.requireInstance x followed "@Instance" + followed.suffix x.isWrapped/>
</#list>
<#if x.source.table??>

-- CDC leaves an unchanged (max) column out of the old row, which could then hide a delete.
IF EXISTS (SELECT COUNT(*) FROM ${sys}columns
           WHERE object_id = ${source.objectId(x)} AND name IN (${x.tracking.imageNames})
           HAVING COUNT(*) > 1 AND MIN(max_length) = -1)
<@c.fail errors.SOURCE_NOT_SET_UP x.target.table.id + ": its key or `where` reads a (max) column, whose old value CDC does not keep. Read the table through a `query` with `tracks`."/>
</#if>
<#if x.feed.checksDeletes>

<@source.findRepeats x/>
</#if>

SET @ToLsn = ${sys}fn_cdc_get_max_lsn();
<@readMinimum x/>

-- A position that is no longer valid is not read from.
SET @FromLsn = CASE WHEN @MarkLsn IS NOT NULL THEN ${sys}fn_cdc_increment_lsn(@MarkLsn) WHEN @MarkTime IS NOT NULL THEN @MinLsn END;
SET @Complaint = CASE
    WHEN @MarkLsn IS NULL AND CAST(${sys}fn_cdc_map_lsn_to_time(@MinLsn) AS datetime2) > @MarkTime
        THEN ${complaint(source.lost(x, "CDC no longer holds all changes since the first load"))}
    WHEN @FromLsn < @MinLsn
        THEN ${complaint(source.lost(x, "CDC no longer holds all changes since the last load"))}
    WHEN @MarkLsn >= @MinLsn
     AND (@MarkLsn > @ToLsn OR @MarkTime <> CAST(COALESCE(${sys}fn_cdc_map_lsn_to_time(@MarkLsn), '19000101') AS datetime2))
        THEN ${complaint(source.lost(x, "the source does not know the stored LSN, as after a restore"))}
END;
IF @Complaint IS NOT NULL AND @Resync = 0
    THROW ${errors.POSITION_LOST}, @Complaint, 1;
IF @Complaint IS NOT NULL OR @MinLsn IS NULL AND @IsFull = 1
    SELECT @FromLsn = NULL, @MarkLsn = NULL, @MarkTime = NULL;

-- With nothing new there is nothing to ask<#if isOrdered>. After a copy, capture must first pass the copy's end</#if>.
IF @FromLsn <= @ToLsn<#if isOrdered> AND (@CopiedUntil IS NULL OR CAST(${sys}fn_cdc_map_lsn_to_time(@ToLsn) AS datetime2) > @CopiedUntil)</#if>
BEGIN
<@indent>
<#if x.feed.watchesOffset>
IF @FeedState <> ${offset}
<@c.fail errors.SOURCE_NOT_SET_UP x.target.table.id + ": the source server's clock has changed its offset since the last load, so commit times could be an hour out. Give the source a `server_time_zone`, and run with --migrate."/>

<#elseif x.feed.watchesTurn>
<@findTurn x/>

</#if>
BEGIN TRY
<@indent><@landChanges x/></@indent>
END TRY
BEGIN CATCH
    -- Error 313 blames the arguments when cleanup has overtaken the range.
<@indent>
<@readMinimum x/>
<@checkRetention x/>
</@indent>
    THROW;
END CATCH;

-- Cleanup may have run during the read, which then comes back short.
<@readMinimum x/>
<@checkRetention x/>

-- The position moves even if this table was quiet, or cleanup would overtake it.
SELECT @MarkLsn = @ToLsn, @MarkTime = ${sys}fn_cdc_map_lsn_to_time(@ToLsn);
</@indent>
END;

-- The position is taken before the copy, so nothing can fall between the two. If capture has
-- not started there is no LSN yet, and the time stands in.
IF @IsFull = 1 AND @MarkLsn IS NULL AND @MarkTime IS NULL
    SELECT @MarkLsn = CASE WHEN @ToLsn >= @MinLsn THEN @ToLsn WHEN @MinLsn IS NOT NULL THEN ${sys}fn_cdc_decrement_lsn(@MinLsn) END,
           @MarkTime = CASE WHEN @ToLsn >= @MinLsn THEN ${sys}fn_cdc_map_lsn_to_time(@ToLsn) WHEN @MinLsn IS NULL THEN CAST(SYSDATETIME() AS datetime) END<#if x.feed.watchesOffset>,
           @FeedState = NULL</#if>;
</#macro>

<#macro scan x>
<@source.landAllIf x "@IsFull = 1"/>
</#macro>

<#macro finish x>
<#if x.source.isOrdered>
-- Rounded as commit times are, so that no commit before this moment can seem later.
IF @IsFull = 1 SET @CopiedUntil = CAST(SYSDATETIME() AS datetime);
</#if>
<#if x.feed.watchesOffset>
SET @FeedState = COALESCE(@FeedState, ${offset});
</#if>
</#macro>
