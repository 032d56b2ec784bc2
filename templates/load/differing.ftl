<#-- Context: Extract, and its Differing -->
<#import "/common.ftl" as c>
<#import "/load/source.ftl" as source>

<#-- The source's rows s, each with its key in the table's types. -->
<#macro keyed x d>
FROM (
    SELECT s.*, ${d.convertedKey.selects}
    FROM (
        SELECT ${x.landing.fromSource}
<@indent by=8><@source.from x/></@indent>
    ) AS r
    CROSS APPLY (SELECT ${x.landing.widened}) AS s
) AS s
</#macro>

<#macro find x d>
<#local t = x.target>
-- One pass finds the keys whose rows differ. Only those are landed and checked.
-- A value counts as equal only if it converts exactly: text is compared by its bytes and its length.
CREATE TABLE #Differing (${d.declarations?join(",\n")});
DECLARE @LandsAll bit = 1;

IF EXISTS (SELECT 1 FROM ${t.name} AS o WHERE ${c.all(t.isLive("o"))})
BEGIN
<@indent>
INSERT INTO #Differing (${d.key.names})
SELECT ${d.key.values}
<@keyed x d/>
${d.findsDeletes?then("FULL", "LEFT")} JOIN (
    SELECT ${d.stored.selects}
    FROM ${t.name} AS o
<#list d.joined as link>
<#local was = link.alias("was")>
    LEFT JOIN ${link.dimension.name} AS ${was}
        ON ${link.dimension.surrogate.of(was)} = ${link.column.of("o")} AND ${link.dimension.isNotUnknown(was)}
</#list>
    WHERE ${c.all(t.isLive("o"))}
) AS o ON ${d.joins}
WHERE ${d.differs} = 1;

-- A row with no usable key cannot be asked for by its key.
IF @Resync = 0 AND NOT EXISTS (SELECT 1 FROM #Differing WHERE ${d.hasBadKey})<#if d.mustSeeRejected>
   AND NOT EXISTS (SELECT 1 FROM ${etl}.[Reject] WHERE TableName = @TableName AND Status IN ('open', 'retry', 'outdated'))</#if>
    SET @LandsAll = 0;
</@indent>
END;
</#macro>
