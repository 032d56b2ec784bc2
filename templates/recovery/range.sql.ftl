<#-- Context: Range -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>
<#import "/load/envelope.ftl" as envelope>
<#assign s = it.load.screen, t = it.load.target, key = s.loadedKey>

<#function inRange side>
<#return it.axes?map(axis -> "@Column = " + axis.literal + " AND " + axis[side]
    + " BETWEEN @From" + axis.scale?capitalize + " AND @To" + axis.scale?capitalize)?join("\nOR ")>
</#function>

<@c.procedure it.procedure "In a resync of a range of " + t.name.plain + ", drops every row of the caller's #Landed that lies outside it.">
    @LoadId bigint,
    @AllowMassDelete bit,
    @IsFull bit = NULL OUTPUT   -- becomes 0, since what is left is no full read
AS
BEGIN
<@indent>
SET NOCOUNT ON;
DECLARE @TableName nvarchar(128) = ${t.id};
DECLARE @Range nvarchar(400) = (SELECT KeyRange FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId);
IF @Range IS NULL RETURN;

DECLARE @Column nvarchar(128), @FromText nvarchar(400), @ToText nvarchar(400),
        @FromTime datetime2, @ToTime datetime2, @FromNumber numeric(38,10), @ToNumber numeric(38,10);
EXEC ${etl}.[ReadRange] @TableName, @Range, @Column OUTPUT, @FromText OUTPUT, @ToText OUTPUT,
    @FromTime OUTPUT, @ToTime OUTPUT, @FromNumber OUTPUT, @ToNumber OUTPUT;
SET @IsFull = 0;
<@envelope.planFor "#Landed"/>
<#assign guards = s.guardsDeletes && s.landing.hasOperation>
<#if guards>

-- A small range may well have lost all its rows, unless the whole source has.
DECLARE @Read bigint = <#if s.landsDifferences>(SELECT COUNT_BIG(*) FROM ${t.name} AS o${c.where(t.isLive("o"))})
    - (SELECT COUNT_BIG(*) FROM #Landed WHERE _Operation = 'D') + </#if>(SELECT COUNT_BIG(*) FROM #Landed WHERE _Operation = 'U');
</#if>

-- A row is in the range if it is stored there, or if the source now has it there.
CREATE TABLE #Ranged (${key.declarations}, _IsStored bit NOT NULL);
INSERT INTO #Ranged
SELECT ${key.of("o")}, 1 FROM ${s.loaded} AS o
WHERE <#list s.isLive("o") as condition>${condition} AND </#list>(${inRange("stored")})
OPTION (RECOMPILE);
DECLARE @Live bigint = ROWCOUNT_BIG();
INSERT INTO #Ranged
SELECT ${key.of("n")}, 0 FROM #Landed AS n
WHERE ${inRange("landed")}
OPTION (RECOMPILE);
<#if s.isCaptured && it.load.apply.hasTimeline>

-- A row with changes waiting is left to the next load, which would otherwise add them to its history again.
DELETE r FROM #Ranged AS r
WHERE EXISTS (SELECT 1 FROM #Landed AS n WHERE ${key.same("n", "r")} AND n._Sequence < ${source.present});
</#if>

DELETE n FROM #Landed AS n
WHERE NOT EXISTS (SELECT 1 FROM #Ranged AS r WHERE ${key.same("r", "n")})
  AND (${key.isKnown("n")}   -- a bad row may have no key
       OR CASE WHEN ${inRange("landed")} THEN 1 ELSE 0 END = 0);
<#if s.isCaptured>
DELETE FROM #Landed WHERE _Operation = 'X';
</#if>
<#if s.parent??>
DELETE FROM #Parents;
</#if>
<#if s.keepsGoneRows && it.followsScreen>
DELETE n FROM #Gone AS n WHERE NOT EXISTS (SELECT 1 FROM #Ranged AS r WHERE ${key.same("r", "n")});
</#if>
<#if guards>

DECLARE @Gone bigint = (
    SELECT COUNT_BIG(*) FROM #Ranged AS r
    WHERE r._IsStored = 1 AND EXISTS (SELECT 1 FROM #Landed AS n WHERE ${key.same("n", "r")} AND n._Operation = 'D'<#if s.isOrdered>
                                      AND n._Sequence = ${source.present}</#if>));
IF @AllowMassDelete = 0 EXEC ${etl}.[CheckDeletes] @TableName, @Gone, @Live, @Read;
</#if>
</@indent>
END;
</@c.procedure>
