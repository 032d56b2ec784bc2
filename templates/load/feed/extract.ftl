<#-- Brings a source's rows into the landing table, by whichever way they travel. Context: Extract -->
<#import "/common.ftl" as c>
<#import "/load/envelope.ftl" as envelope>
<#import "/load/feed/guards.ftl" as guards>
<#import "/load/land.ftl" as landing>
<#import "/load/screen/deletes.ftl" as deletes>
<#import "/load/feed/second-read.ftl" as secondRead>
<#import "/load/feed/source.ftl" as source>

<#macro declare x>
<#local variables = x.shared?filter(v -> v.name != "Resync")>
<#list variables>
DECLARE <#items as v>@${v.name} ${v.type}<#if v.name == "Pass"> = 1</#if><#sep>, </#items>;
</#list>
</#macro>

<#macro readPosition x>
<#local found = {"Fits": "COALESCE(SourceFits, 0)", "KeysUnique": "KeysUnique", "StampType": "COALESCE(StampType, 'offset')"}>
<#list x.findings>
SELECT <#items as v>@${v.name} = ${found[v.name]}<#sep>, </#items> FROM ${etl}.[TableState] WHERE TableName = @TableName;
</#list>
<#if x.isIncremental>
DECLARE @Source nvarchar(4000) = ${x.identity};
<#if x.feed.drains>
DECLARE @Drains bit = CASE WHEN @Rebuild = 1 THEN 0 ELSE 1 END;
</#if>
EXEC ${etl}.[ReadPosition] @TableName, @Source, @Resync, @IsFull OUTPUT, @Scheduled OUTPUT,<#if x.feed.drains> @Drains = @Drains,</#if>
    <#list x.position as v>@${v.name} = @${v.name} OUTPUT<#sep>, </#list>;
<#if x.source.startAt??>
IF @IsFull = 1 AND @Resync = 0
    SELECT @IsFull = 0, @${x.position[0].name} = ${x.source.startAt};   -- the model's start_at
</#if>
</#if>
</#macro>

<#macro declareSql x>
<#if x.isDynamic>
DECLARE @Sql nvarchar(max)<#if x.shared?has_content && !x.isApart>,
        @Parameters nvarchar(max) = ${prose(x.shared?map(v -> "@" + v.name + " " + v.type + " OUTPUT")?join(", "))}</#if>;
</#if>
</#macro>

<#-- What a feed asks the source before it scans. -->
<#macro begin x>
<#import "/load/feed/${x.feed.name}.ftl" as feed>
<@declareSql x/>
<#if x.isRemote><@guards.source x/></#if>
<#if x.watchesRestores>

-- A restored source may have lost changes that were loaded. It has a new recovery fork, or on Azure is a new database.
DECLARE @SourceFork uniqueidentifier;
IF OBJECT_ID(N'sys.database_recovery_status') IS NOT NULL
    SELECT @SourceFork = recovery_fork_guid FROM sys.database_recovery_status WHERE database_id = DB_ID(${(x.database.literal)!});
ELSE
    SELECT @SourceFork = CAST(CAST(HASHBYTES('SHA2_256', CONVERT(varchar(30), create_date, 126)) AS binary(16)) AS uniqueidentifier)
    FROM sys.databases WHERE database_id = DB_ID(${(x.database.literal)!});
<#if x.feed.drains>
IF @Fork <> @SourceFork AND @Resync = 1
    SELECT <#list x.position as v>@${v.name} = NULL<#sep>, </#list>;
</#if>
<@source.resyncIf x "@Fork <> @SourceFork" "the source has been restored or replaced since the last load"/>
SET @Fork = COALESCE(@SourceFork, @Fork);
</#if>
<#if feed.begin??>

<@feed.begin x/>

</#if>
</#macro>

<#macro scan x>
<#import "/load/feed/${x.feed.name}.ftl" as feed>
<@feed.scan x/>
</#macro>

<#macro finish x>
<#import "/load/feed/${x.feed.name}.ftl" as feed>
<#if feed.finish??><@feed.finish x/></#if>
</#macro>

<#-- A condition: a scan of the source sees one moment, so that it misses no row and reads none twice. -->
<#function isSnapshot x>
<#return "EXISTS (SELECT 1 FROM sys.databases WHERE database_id = DB_ID(" + ((x.database.literal)!"") + ") AND is_read_committed_snapshot_on = 1)">
</#function>

<#-- The runner tells this result from rows by the name of its first column, which no model may use. -->
<#macro selectPosition x isSnapshot="0">
SELECT ${x.isIncremental?then("@IsFull", "CAST(1 AS bit)")} AS _State, @Resync AS Resync, ${isSnapshot} AS IsSnapshot, 0 AS IsReread<#list x.sent as v>,
       @${v.name} AS ${v.name}</#list><#rt>
</#macro>

<#macro createPosition x>
CREATE TABLE #Position (IsFull bit NOT NULL, Resync bit NOT NULL, IsSnapshot bit NOT NULL, IsReread bit NOT NULL<#list x.sent as v>,
                        ${v.name} ${v.type} NULL</#list>);
</#macro>

<#macro takePosition x more>
SELECT ${more}<#if x.isIncremental>, @IsFull = IsFull</#if><#list x.sent as v>, @${v.name} = ${v.name}</#list> FROM #Position;
</#macro>

<#-- One read of the source's rows, into #Landed. -->
<#macro read x>
<#if !x.isRemote><@scan x/></#if>
<#if !x.isDirect>
<@landing.arrive x/>
</#if>
</#macro>

<#-- What follows from the first read alone. -->
<#macro conclude x>
<#import "/load/feed/${x.feed.name}.ftl" as feed>
<#if feed.advance??><@feed.advance x/></#if>
<#if !x.isWhole && !x.screen.landsDifferences><@deletes.absentRows x.screen/></#if>
</#macro>

<#macro load x>
<#if !x.screen.makesLanding>
<@landing.create x.landing x.screen.declarations/>
</#if>
<@declare x/>
<#if x.isRemote>
-- The source is on another server. The runner has copied its rows, and then its position.
<@c.failIf "OBJECT_ID(N'tempdb..#Position') IS NULL" errors.WRONG_CALL x.target.table.id + ": its source is on another server, so only the runner can load it."/>
<@c.failIf "NOT EXISTS (SELECT 1 FROM #Position)" errors.WRONG_CALL x.target.table.id + ": the copy from its source did not finish."/>
DECLARE @IsSnapshot bit, @IsReread bit;
<@takePosition x "@IsSnapshot = IsSnapshot, @IsReread = IsReread"/>
<#if x.isIncremental>
DECLARE @Source nvarchar(4000) = ${x.identity};
</#if>
<#else>
<@readPosition x/>
<#if !x.isDirect><@landing.create x.arrival/></#if>
<@begin x/>
</#if>
<#if x.screen.mayMergeKeys>
DECLARE @KeysStricter bit = (SELECT KeysStricter FROM ${etl}.[TableState] WHERE TableName = @TableName);
</#if>
<#if x.secondRead??>
<@secondRead.loop x x.secondRead x.isRemote?then("@IsSnapshot = 0", "NOT " + isSnapshot(x)); step>
<#if step == "read"><@read x/><#else><@conclude x/></#if>
</@secondRead.loop>
<#else>
<#if x.screen.joinsInOrder>
-- The joins run as they are written. With the stored rows first, one core would do all the lookups.
<@envelope.configure "join_collapse_limit" "'1'"/>
</#if>
<@read x/>
<#if x.screen.joinsInOrder><@envelope.configure "join_collapse_limit" "'8'"/></#if>
<@conclude x/>
</#if>
<#if !x.isRemote><@finish x/></#if>
</#macro>
