<#-- Asks whether a feed still holds every change since the position that an undo has restored. Context: Extract -->
<#import "/load/feed/source.ftl" as source>

<#macro cdc x>
<#list x.tracking.followed as followed>
IF NOT EXISTS (SELECT 1 FROM cdc.change_tables
               WHERE source_object_id = OBJECT_ID(${followed.table.literal})
                 AND (@Instance IS NULL OR capture_instance = @Instance)
                 AND (start_lsn IS NULL OR start_lsn <= sys.fn_cdc_increment_lsn(@MarkLsn)
                      OR @MarkLsn IS NULL
                     AND COALESCE(CAST(sys.fn_cdc_map_lsn_to_time(start_lsn) AS datetime2), @MarkTime) <= @MarkTime))
    SET @IsLost = 1;
</#list>
</#macro>

<#macro changeTracking x>
<#list x.tracking.followed as followed>
IF @MarkNumber < CHANGE_TRACKING_MIN_VALID_VERSION(OBJECT_ID(${followed.table.literal})) SET @IsLost = 1;
</#list>
</#macro>

<#macro temporal x>
SELECT @IsLost = 1 FROM sys.tables
WHERE object_id = OBJECT_ID(${x.source.table.literal}) AND history_retention_period > 0
  AND DATEDIFF(hour, DATEADD(second, -${x.lookbackSeconds}, @MarkTime), SYSUTCDATETIME()) / 24
      >= history_retention_period * CHOOSE(history_retention_period_unit - 2, 1, 7, 28, 365);
</#macro>

<#macro require x>
<#local id = x.target.id, feed = x.feed.name>
<#if x.isRemote>
UPDATE #Undone SET Note = CONCAT(Note + N' ', @NotAsked) WHERE TableName = ${id};
<#return>
</#if>
SELECT @MarkTime = MarkTime, @MarkNumber = MarkNumber, @MarkLsn = MarkLsn, @Instance = CaptureInstance
FROM ${etl}.[TableState]
WHERE TableName = ${id} AND Source IS NOT NULL AND TableName IN (SELECT TableName FROM #Undone);
IF @@ROWCOUNT > 0<#if feed == "temporal"> AND COL_LENGTH(N'sys.tables', N'history_retention_period') IS NOT NULL</#if>
BEGIN
<@indent>
SET @Sql = <@quoted max=true>
<@indent><#if feed == "cdc"><@cdc x/><#elseif feed == "temporal"><@temporal x/><#else><@changeTracking x/></#if></@indent>
</@quoted>;
EXEC <#if x.database??>${x.database}.sys.</#if>sp_executesql @Sql, @Position,
    @MarkTime, @MarkNumber, @MarkLsn, @Instance, @IsLost OUTPUT;
SET @Message = CONCAT(${id}, @Lost);
IF @IsLost = 1 EXEC ${etl}.[Fail] ${errors.POSITION_LOST}, @Message;
</@indent>
END;
</#macro>

<#macro requireAll extracts>
-- Each feed must still hold the changes that the next load will ask for.
DECLARE @MarkTime datetime2, @MarkNumber bigint, @MarkLsn binary(10), @Instance nvarchar(128), @IsLost bit = 0;
DECLARE @Sql nvarchar(max), @Position nvarchar(200) =
    N'@MarkTime datetime2, @MarkNumber bigint, @MarkLsn binary(10), @Instance nvarchar(128), @IsLost bit OUTPUT';
DECLARE @Lost nvarchar(400) =
    ${prose(": its feed no longer holds all changes since that position, so nothing was undone. Undo with --skip-changes (@SkipChanges = 1), and the next load reads in full.")};
DECLARE @NotAsked nvarchar(400) =
    ${prose("Its feed is on another server. If that no longer holds the changes, the next load asks for --resync.")};
<#list extracts as x>

<@require x/>
</#list>
</#macro>
