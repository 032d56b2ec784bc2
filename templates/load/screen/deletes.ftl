<#-- Works out deletes, and refuses too many. Context: Screen -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

<#macro landAbsent s also>
INSERT INTO #Landed (${s.loadedKey.names}, _Operation<#if s.isOrdered>, _Sequence</#if>)
SELECT ${s.loadedKey.of("o")}, 'D'<#if s.isOrdered>, ${source.present}</#if>
FROM ${s.loaded} AS o
WHERE NOT EXISTS (SELECT 1 FROM #Landed AS n WHERE ${s.loadedKey.same("n", "o")}<#if s.isCaptured> AND n._Sequence = ${source.present}</#if>)<#if s.isLive("o")?has_content>
  AND ${c.all(s.isLive("o"))}</#if><#if also?has_content>
  AND ${also}</#if>;
</#macro>

<#macro onFullRead s>
<@c.block s.isIncremental?then("@IsFull = 1", "")><#nested></@c.block>
</#macro>

<#-- Lands a delete for each row that the read should have held. -->
<#macro absentRows s>
<#if s.reconciles>
-- A live row that a full read does not hold has been deleted.
<@c.block s.isIncremental?then("@IsFull = 1 AND @Scheduled = 0", "")><@landAbsent s ""/></@c.block>
</#if>
<#if s.parent??>
-- All rows of each touched parent were read, so any other row of that parent has been deleted.
SELECT DISTINCT ${s.parent.of("n")} INTO #Parents FROM #Landed AS n;
<@landAbsent s, "EXISTS (SELECT 1 FROM #Parents AS n WHERE ${s.parent.same('n', 'o')})"/>
</#if>
</#macro>

<#-- A count of the live rows, which stops once it is clear that most of them stay. -->
<#function live s gone>
<#return "(SELECT COUNT_BIG(*) FROM (SELECT TOP (" + gone + " * 2 + 100) 1 AS One FROM " + s.loaded + " AS o" + s.isLive("o")?has_content?then("\n", "") + c.where(s.isLive("o")) + ") AS live)">
</#function>

<#macro guardDifferences s>
IF @Deleted > 0 AND @AllowMassDelete = 0   -- a read that would delete most rows is refused
BEGIN
    DECLARE @Read bigint = @Inserted + @Updated + @Versioned, @Live bigint =
        ${live(s, "@Deleted")};
    EXEC ${etl}.[CheckDeletes] @TableName, @Deleted, @Live, @Read;
END;
</#macro>

<#macro guardDeletes s>
-- A full read that would delete most rows is refused.
IF <#if s.isIncremental>@IsFull = 1 AND </#if>@AllowMassDelete = 0 AND EXISTS (SELECT 1 FROM #Landed WHERE _Operation = 'D')
BEGIN
    DECLARE @Gone bigint, @Live bigint, @Read bigint;
    SELECT @Gone = COUNT_BIG(*)
    FROM ${s.loaded} AS o
    WHERE <#list s.isLive("o") as condition>${condition} AND </#list>EXISTS (SELECT 1 FROM #Landed AS n
        WHERE n._Operation = 'D' AND ${s.loadedKey.same("n", "o")}<#if s.isOrdered> AND n._Sequence = ${source.present}</#if>);
    SET @Live = ${live(s, "@Gone")};
    SELECT @Read = COUNT_BIG(*) FROM #Landed AS n WHERE _Operation = 'U'${c.also(s.isGood("n"))}<#if s.isCaptured> AND _Sequence = ${source.present}</#if>;
    EXEC ${etl}.[CheckDeletes] @TableName, @Gone, @Live, @Read;
END;
</#macro>

<#macro guardPeriod s t>
-- A new period with no row would say that all rows of the last one are gone.
IF @AllowMassDelete = 0 AND NOT EXISTS (SELECT 1 FROM #Landed AS n${c.where([s.isThere("n"), s.isGood("n")])})
   AND NOT EXISTS (SELECT 1 FROM ${t.name} AS o WHERE ${t.isCurrent("o")})
   AND EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = @TableName AND COALESCE(HasRows, 1) = 1)
BEGIN
    DECLARE @Before bigint =
        (SELECT COUNT_BIG(*) FROM ${t.name} WHERE ${t.periodKey} = (SELECT MAX(${t.periodKey}) FROM ${t.name}));
    EXEC ${etl}.[CheckDeletes] @TableName, @Gone = @Before, @Live = @Before, @Read = 0;
END;
</#macro>

<#macro noteGone s>
-- The rows that the source no longer holds.
CREATE TABLE #Gone (${s.identity.declarations}<#if s.isOrdered>, _Time datetime2 NULL</#if>);
<#if s.keepsDeleted && s.mayContradict>
INSERT INTO #Gone (${s.identity.names}<#if s.isOrdered>, _Time</#if>)
SELECT ${s.identity.of("n")}<#if s.isOrdered>, n._Time</#if>
FROM #Landed AS n
WHERE n._Operation = 'D'<#if s.isOrdered>
  AND NOT EXISTS (SELECT 1 FROM #Landed AS l WHERE ${s.identity.same("l", "n")} AND l._Sequence > n._Sequence)</#if>;
</#if>
<#if s.keepsGoneRows>
<@onFullRead s>
INSERT INTO #Gone (${s.identity.names})
SELECT ${s.identity.of("o")}
FROM ${s.loaded} AS o
WHERE o._IsGone IS NULL AND NOT EXISTS (SELECT 1 FROM #Landed AS n WHERE ${s.identity.same("n", "o")}<#if s.isCaptured> AND n._Sequence = ${source.present}</#if>);
</@onFullRead>
</#if>
</#macro>
