<#-- Brings a source's rows into the landing table, by whichever way they travel. Context: Extract -->
<#import "/load/guards.ftl" as guards>
<#import "/load/landing.ftl" as landing>
<#import "/load/source.ftl" as source>

<#macro declare x>
<#if x.isIncremental>
DECLARE @IsFull bit<#list x.variables as v>, @${v.name} ${v.type}</#list>;
</#if>
</#macro>

<#macro declareSource x>
DECLARE @Source nvarchar(4000) = ${x.identity};
</#macro>

<#macro readPosition x>
<#if x.drains>
DECLARE @Drains bit = CASE WHEN @Rebuild = 1 THEN 0 ELSE 1 END;
</#if>
EXEC ${etl}.[ReadPosition] @TableName, @Source, @Resync, @IsFull OUTPUT,<#if x.drains> @Drains = @Drains,</#if>
    <#list x.position as v>@${v.name} = @${v.name} OUTPUT<#sep>, </#list>;
<#if x.source.startAt??>
IF @IsFull = 1 AND @Resync = 0
    SELECT @IsFull = 0, @${x.position[0].name} = ${x.source.startAt};   -- the model's start_at
</#if>
</#macro>

<#-- The statements that ask the source. They move the position's variables. -->
<#macro read x>
<#import "/feeds/${x.feed}.ftl" as feed>
<#if x.isDynamic>
DECLARE @Sql nvarchar(max);
</#if>
<@guards.source x/>
<#if x.watchesRestores>

-- A restored source starts a new recovery fork, and may have lost changes that were loaded.
DECLARE @SourceFork uniqueidentifier;
IF OBJECT_ID(N'sys.database_recovery_status') IS NOT NULL
    SELECT @SourceFork = recovery_fork_guid FROM sys.database_recovery_status WHERE database_id = DB_ID(${(x.database.literal)!});
<#if x.drains>
IF @Fork <> @SourceFork AND @IsFull = 1
    SELECT <#list x.position as v>@${v.name} = NULL<#sep>, </#list>;
</#if>
IF @Fork <> @SourceFork
    <@source.resync x "the source has been restored or replaced since the last load"/><#nt>
SET @Fork = COALESCE(@SourceFork, @Fork);
</#if>
<#if x.isIncremental || x.isDynamic>

</#if>
<@feed.read x/>
</#macro>

<#-- Whether a scan of the source sees one moment, so that it misses no row and reads none twice. -->
<#macro askIsolation x>
DECLARE @IsSnapshot bit =
    COALESCE((SELECT is_read_committed_snapshot_on FROM sys.databases WHERE database_id = DB_ID(${(x.database.literal)!})), 0);
</#macro>

<#macro selectPosition x isSnapshot="0">
SELECT ${x.isIncremental?then("@IsFull", "CAST(1 AS bit)")} AS _IsFull, @Resync AS Resync, ${isSnapshot} AS IsSnapshot, 0 AS IsReread<#list x.position as v>,
       @${v.name} AS ${v.name}</#list><#rt>
</#macro>

<#macro createPosition x>
CREATE TABLE #Position (IsFull bit NOT NULL, Resync bit NOT NULL, IsSnapshot bit NOT NULL, IsReread bit NOT NULL<#list x.position as v>,
                        ${v.name} ${v.type} NULL</#list>);
</#macro>

<#macro load x>
<@declare x/>
<#if x.isIncremental>
<@declareSource x/>
</#if>
<#if x.isRemote>
-- The source is on another server. The runner has copied its rows, and then its position.
IF OBJECT_ID(N'tempdb..#Position') IS NULL
    THROW 50011, ${message(x.target.table.id + ": its source is on another server, so only the runner can load it.")}, 1;
IF NOT EXISTS (SELECT 1 FROM #Position)
    THROW 50011, ${message(x.target.table.id + ": the copy from its source did not finish.")}, 1;
<#if !x.isWhole>
DECLARE @IsSnapshot bit, @IsReread bit;
SELECT @IsSnapshot = IsSnapshot, @IsReread = IsReread<#if x.isIncremental>, @IsFull = IsFull</#if><#list x.position as v>, @${v.name} = ${v.name}</#list> FROM #Position;
</#if>
<#else>
<#if x.isIncremental>
<@readPosition x/>
</#if>
<#if !x.isDirect>

<@landing.create x.arrival/>
</#if>
<@read x/>
</#if>
<#if !x.isDirect>

<@landing.arrive x.landing/>
</#if>
<#if x.feed == "watermark">
<#import "/feeds/watermark.ftl" as watermark>

<@watermark.advance x/>
</#if>
</#macro>
