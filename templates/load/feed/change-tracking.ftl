<#-- Context: Extract -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

<#macro checkRetention x>
<#list x.tracking.followed as followed>
IF @MarkNumber < CHANGE_TRACKING_MIN_VALID_VERSION(${source.objectId(x, followed.table)})
<@c.fail errors.POSITION_LOST source.lost(x, "Change Tracking no longer holds all changes of " + followed.table.plain + " since the last load")/>
</#list>
</#macro>

<#-- A member of the state in a variable. It is NULL if the user who loaded could not see it. -->
<#function state variable name followed>
<#return "JSON_VALUE(" + variable + ", '$." + name + followed.suffix + "')">
</#function>

<#macro declareState x>
-- Neither TRUNCATE nor turning tracking off and on draws a version, so the position cannot show them.
DECLARE @State nvarchar(4000) = (SELECT
<#list x.tracking.followed as followed>
<#local id = source.objectId(x, followed.table), n = followed.suffix>
    (SELECT begin_version FROM sys.change_tracking_tables WHERE object_id = ${id}) AS Began${n},
    (SELECT MAX(object_id) FROM sys.internal_tables
     WHERE parent_id = ${id} AND internal_type_desc = N'CHANGE_TRACKING') AS Journal${n},
    CASE WHEN EXISTS (SELECT 1 FROM ${followed.table}) THEN 1 ELSE 0 END AS HasRows${n}<#sep>,</#sep>
</#list>
    FOR JSON PATH, WITHOUT_ARRAY_WRAPPER);
</#macro>

<#macro checkState x followed>
<#local table = followed.table, rows = "@Rows" + followed.suffix>
<#local changes = "CHANGETABLE(CHANGES " + table + ", @MarkNumber) AS c">
IF ${state("@State", "Began", followed)} <> ${state("@FeedState", "Began", followed)}
   OR ${state("@State", "Journal", followed)} <> ${state("@FeedState", "Journal", followed)}
<@c.fail errors.POSITION_LOST source.lost(x, table.plain + " was truncated, or its Change Tracking restarted, since the last load")/>

-- If tracking began at the position itself, TRUNCATE shows only as rows that went with no change.
IF CAST(${state("@FeedState", "Began", followed)} AS bigint) = @MarkNumber
   AND ${state("@FeedState", "HasRows", followed)} = N'1'
BEGIN
    DECLARE ${rows} bigint = (SELECT COUNT_BIG(*) FROM ${table});
    IF ${rows} <= (SELECT COUNT_BIG(*) FROM ${changes}
        WHERE c.SYS_CHANGE_OPERATION = 'I')
       AND NOT EXISTS (SELECT 1 FROM ${changes}
        WHERE c.SYS_CHANGE_OPERATION = 'U' OR c.SYS_CHANGE_CREATION_VERSION IS NULL)
<@indent by=4><@c.fail errors.POSITION_LOST source.lost(x, table.plain + " was truncated since the last load")/></@indent>
END;
</#macro>

<#macro begin x>
<@source.inDatabase x>
<#list x.tracking.followed as followed>
IF CHANGE_TRACKING_MIN_VALID_VERSION(${source.objectId(x, followed.table)}) IS NULL
<@c.fail errors.SOURCE_NOT_SET_UP x.target.table.id + ": Change Tracking is off for " + followed.table.plain + ", or this user may not see it. " + source.setUp(x)/>
</#list>
</@source.inDatabase>

-- CHANGETABLE does not compile while tracking is off, so it is kept out of the procedure itself.
<@source.inDatabase x true>
<@declareState x/>

-- The version is taken before the read, so a change made during it is read again next time.
SET @ToNumber = CHANGE_TRACKING_CURRENT_VERSION();
IF @MarkNumber > @ToNumber
<@c.fail errors.POSITION_LOST source.lost(x, "the source's version has gone back, as after a restore")/>
<#list x.tracking.followed as followed>
<@checkState x followed/>
</#list>
<@checkRetention x/>
SET @FeedState = @State;
</@source.inDatabase>

IF @MarkNumber IS NOT NULL
BEGIN
<@indent>
<@source.landChangedKeys x true; followed>CHANGETABLE(CHANGES ${followed.table}, @MarkNumber) AS changed</@source.landChangedKeys>

-- Cleanup may have run during the read.
<@source.inDatabase x><@checkRetention x/></@source.inDatabase>
</@indent>
END;
SET @MarkNumber = @ToNumber;
</#macro>

<#macro scan x>
<@source.landAllIf x "@IsFull = 1"/>
</#macro>
