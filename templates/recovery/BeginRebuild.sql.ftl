<#-- Context: Recovery -->
<#import "/common.ftl" as c>
<#import "/load/journal.ftl" as journal>
<#import "/load/resolve.ftl" as resolve>
<#import "/recovery/emptied.ftl" as lost>

<#macro empty name>
<@journal.change name "o" "DELETE o">FROM ${name} AS o
</@journal.change>
</#macro>

<#-- The keys of an emptied dimension will go to other members. -->
<#macro release r>
<#local t = r.target>
<#list r.load.referrers?filter(link -> !link.isSelf)>
-- The rows that point into an emptied dimension lose those keys, and a resync gives them new ones.
<@c.block lost.isEmpty(t)>
<#items as link>
<@journal.change link.owner.name "f" resolve.moveTo(link, t.unknownKey)>
FROM ${link.owner.name} AS f WHERE ${link.column.of("f")} <> ${t.unknownKey}
</@journal.change>
<@c.block "@@ROWCOUNT > 0">
UPDATE ${etl}.[TableState] SET ResyncDue = 1 WHERE TableName = ${link.owner.id};
<@lost.endUndo/>
</@c.block>
</#items>
</@c.block>
</#list>
</#macro>

<#macro members r>
<#local t = r.target>
-- Each member keeps the key of its current row, and is inferred until the load fills it.
<@journal.rows t.name "o">FROM ${t.name} AS o WHERE ${t.isNotUnknown("o")}
</@journal.rows>
<#if t.isVersioned>
<#local pastOf = "FROM " + t.name + " AS o\nINNER JOIN " + t.name + " AS v ON " + t.currentOf("v", "o")>
<#local isPast = "WHERE " + t.isNotUnknown("o") + " AND " + t.surrogate.of("o") + " <> " + t.surrogate.of("v")>
<#list r.load.referrers as link>
<@journal.change link.owner.name "f" resolve.moveTo(link)>
${pastOf}
INNER JOIN ${link.owner.name} AS f ON ${link.column.of("f")} = ${t.surrogate.of("o")}
${isPast}
</@journal.change>
</#list>
DELETE o
${pastOf}
${isPast};
SET @Forgotten = ROWCOUNT_BIG();
</#if>
UPDATE o SET ${r.forgotten.sets}
FROM ${t.name} AS o INNER JOIN ${t.name} AS u ON ${t.surrogate.of("u")} = ${t.unknownKey}
WHERE ${c.all([t.isNotUnknown("o"), t.isCurrent("o")!"", t.table.isAdopted?then(r.load.screen.key.isKnown("o"), "")])};
</#macro>

<#macro forget r>
<#local t = r.target>
<#if !t.isFact><@release r/></#if>
<#if r.isDated>
RETURN;   -- its load forgets the rest
<#return>
</#if>
<#if t.table.isAdopted>
<@c.failIf "@AllowMassDelete = 0\n   AND (SELECT COUNT(*) FROM sys.columns WHERE object_id = OBJECT_ID(" + t.name.literal + ") AND is_computed = 0) > " + r.columnCount
    errors.MASS_DELETE t.table.id + " has columns that the model lacks. No undo brings back their values in the rows that a rebuild deletes. If that is right, run with --allow-mass-delete."/>
</#if>
SET @Live = (SELECT COUNT_BIG(*) FROM ${t.name} AS o${c.where(r.isLive)});
<#if t.isFact>
<@empty t.name/>
SET @Forgotten = ROWCOUNT_BIG();
<#else>
<@members r/>
</#if>
<#list r.remembered as table>
<@empty table.name/>
</#list>
</#macro>

<@c.procedure "${etl}.[BeginRebuild]" "Makes a table forget its rows, so that the load which follows in the same transaction is its first.\nOnly RunLoad calls it.">
    @LoadId bigint,
    @TableName nvarchar(128),
    @AllowMassDelete bit
AS
BEGIN
<@indent>
SET NOCOUNT ON;
SET XACT_ABORT ON;
EXEC ${etl}.[RequireRecovery] N'rebuild';
IF @@TRANCOUNT = 0 OR NOT EXISTS (SELECT 1 FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId AND Status = 'running')
    THROW ${errors.WRONG_CALL}, N'This is a step of a rebuild. Call Rebuild.', 1;

DECLARE @Live bigint = 0, @Forgotten bigint = 0;
<#list it.rebuilds as r>

<@c.block "@TableName = " + r.target.id><@forget r/></@c.block>
</#list>

<@journal.rejects "r.Status IN ('open', 'retry', 'outdated')"/>
UPDATE ${etl}.[Reject] SET Status = 'superseded' WHERE TableName = @TableName AND Status IN ('open', 'retry', 'outdated');
UPDATE ${etl}.[TableState] SET HasRows = 0, SkippedUntil = NULL WHERE TableName = @TableName;

-- The running log row carries these counts to FinishRebuild.
UPDATE ${etl}.[LoadLog] SET RowsUpdated = @Live, RowsDeleted = @Forgotten WHERE LoadId = @LoadId;
</@indent>
END;
</@c.procedure>
