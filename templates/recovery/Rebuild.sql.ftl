<#-- Context: Recovery -->
<#import "/common.ftl" as c>

<#macro touched r>
<#local t = r.target>
INSERT INTO #Affected (TableName, RowsNow, Fate)
SELECT ${t.id}, COUNT_BIG(*), N'built anew' FROM ${t.name}<#list r.remembered as table>
UNION ALL SELECT ${table.name.name.literal}, COUNT_BIG(*), N'built anew' FROM ${table.name}</#list><#list r.load.referrers?filter(link -> !link.isSelf) as link>
UNION ALL SELECT ${link.owner.id}, COUNT_BIG(*), ${literal("repointed if need be, in " + link.column.text)}
          FROM ${link.owner.name} WHERE ${link.column} <> ${t.unknownKey}</#list>;
</#macro>

<@c.procedure "${etl}.[Rebuild]" "Builds a table from what its source holds now and forgets the rest, in one transaction. It can be undone.">
    @TableName nvarchar(128),
    @AllowMassDelete bit = 0,
    @DryRun bit = 0,   -- 1 only lists the rows that are at stake
    @At datetime2 = NULL,
    @Accept nvarchar(4000) = NULL
AS
BEGIN
<@indent>
SET NOCOUNT ON;
EXEC ${etl}.[RequireRecovery] N'rebuild';
IF @TableName IS NULL OR @DryRun IS NULL
    THROW ${errors.BAD_ARGUMENT}, N'@TableName and @DryRun may not be NULL.', 1;
EXEC ${etl}.[RequireTable] @TableName;
IF @DryRun = 0
BEGIN
    EXEC ${etl}.[RunLoad] @TableName, @At, @AllowMassDelete = @AllowMassDelete, @Rebuild = 1, @Accept = @Accept;
    RETURN;
END;

CREATE TABLE #Affected (TableName nvarchar(128) NOT NULL, RowsNow bigint NOT NULL, Fate nvarchar(200) NOT NULL);
<#list it.rebuilds as r>
<@c.when "@TableName = " + r.target.id><@touched r/></@c.when>
</#list>
SELECT TableName, RowsNow, Fate FROM #Affected ORDER BY Fate, TableName;
</@indent>
END;
</@c.procedure>
