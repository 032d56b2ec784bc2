<#-- Context: Recovery -->
<#import "/common.ftl" as c>
<#import "/load/journal.ftl" as journal>
<#import "/load/resolve.ftl" as resolve>

<#macro finish r>
<#local t = r.target>
<#if !t.isFact>
<#if t.isVersioned && r.load.screen.isOrdered>
<#list r.load.referrers?filter(link -> !link.isTimed && !link.follows) as link>
-- The feed's history has made each member's key that of its first version. A row without a time gets the current one.
<@journal.change link.owner.name "f" resolve.moveTo(link)>
FROM ${link.owner.name} AS f
INNER JOIN ${t.name} AS was ON ${t.surrogate.of("was")} = ${link.column.of("f")} AND ${t.isNotUnknown("was")}
INNER JOIN ${t.name} AS v ON ${t.currentOf("v", "was")}
WHERE ${t.surrogate.of("v")} <> ${link.column.of("f")}
</@journal.change>
</#list>
</#if>
-- A member that the source no longer holds stays inferred while a row points at it. BeginRebuild has journalled it.
DELETE o FROM ${t.name} AS o
WHERE ${t.inferred("o")} = 1<#list r.load.referrers as link>
  AND NOT EXISTS (SELECT 1 FROM ${link.owner.name} AS f WHERE ${link.column.of("f")} = ${t.surrogate.of("o")})</#list>;
SET @Forgotten += ROWCOUNT_BIG();
</#if>
SET @Read = (SELECT COUNT_BIG(*) FROM ${t.name} AS o${c.where(r.isLive)});
</#macro>

<@c.procedure "${etl}.[FinishRebuild]" "Ends what BeginRebuild began, once the table has loaded. Only RunLoad calls it.">
    @LoadId bigint,
    @TableName nvarchar(128),
    @AllowMassDelete bit,
    @Live bigint,       -- the live rows before the rebuild
    @Forgotten bigint   -- the rows that it has deleted so far
AS
BEGIN
<@indent>
SET NOCOUNT ON;
SET XACT_ABORT ON;
EXEC ${etl}.[RequireRecovery] N'rebuild';
IF @@TRANCOUNT = 0 THROW ${errors.WRONG_CALL}, N'This is a step of a rebuild. Call Rebuild.', 1;

DECLARE @Read bigint;
<#list it.rebuilds?filter(r -> !r.isDated) as r>

<@c.block "@TableName = " + r.target.id><@finish r/></@c.block>
</#list>

DECLARE @Gone bigint = @Live - @Read;
IF @AllowMassDelete = 0 EXEC ${etl}.[CheckDeletes] @TableName, @Gone, @Live, @Read;
UPDATE ${etl}.[LoadLog] SET RowsDeleted = RowsDeleted + COALESCE(@Forgotten, 0) WHERE LoadId = @LoadId;
</@indent>
END;
</@c.procedure>
