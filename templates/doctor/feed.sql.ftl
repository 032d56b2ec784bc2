<#-- Context: Extract. Fails as a load would, if its feed is off or a policy hides rows. -->
<#import "/common.ftl" as c>
<#import "/cdc/capture.ftl" as capture>
<#import "/load/feed/guards.ftl" as guards>
<#import "/load/feed/source.ftl" as source>
<#assign feed = it.source.changes?lower_case, id = it.target.table.id>
<@batch>
SET NOCOUNT ON;
<@guards.source it/>
<#if feed == "cdc">
<@capture.requireDatabase it/>
<#elseif feed == "change_tracking">
<#list it.tracking.followed as followed>
IF NOT EXISTS (SELECT 1 FROM sys.change_tracking_tables WHERE object_id = OBJECT_ID(${followed.table.literal}))
<@c.fail errors.SOURCE_NOT_SET_UP id + ": Change Tracking is off for " + followed.table.plain + ". " + source.setUp(it)/>
</#list>
<#elseif feed == "temporal">
IF NOT EXISTS (SELECT 1 FROM sys.tables WHERE object_id = OBJECT_ID(${it.source.table.literal}) AND temporal_type = 2)
<@c.fail errors.SOURCE_NOT_SET_UP id + ": " + it.source.table.plain + " is not system-versioned. Turn SYSTEM_VERSIONING on, or choose another feed."/>
</#if>
</@batch>
<#if feed == "cdc">
<@batch>
<@capture.declare/>
DECLARE @MarkLsn binary(10), @Instance nvarchar(128);
<#list it.tracking.followed as followed>
<@capture.requireInstance it followed "@Instance"/>
</#list>
</@batch>
</#if>
