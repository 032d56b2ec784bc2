<#-- Context: Screen, and the Extract that landed the rows -->
<#import "/common.ftl" as c>
<#import "/load/land.ftl" as landing>
<#import "/load/screen/rejects.ftl" as rejects>
<#import "/load/feed/source.ftl" as source>

<#macro screen s>
<#if s.isCaptured>
<@settleCaptured s/>

</#if>
<#if s.hasRejects>
<@rejects.review s/>

</#if>
<#if s.isCaptured>
<@skipCopied s/>

</#if>
<#if s.mayMergeKeys>
<@mergedKeys s/>

</#if>
<#if s.looksForDuplicates>
<@duplicates s/>

</#if>
<#if s.checksKeyApart || s.mayShareKey && s.isOrdered>
<@sharedKeys s/>

</#if>
<#if s.readsRetracted>
-- A rebuild takes only the rows that the source holds now.
IF @Rebuild = 1
<@indent><@keepLast s/></@indent>

</#if>
<@missingMembers s/>
<#if s.hasProblems><@badRows s/></#if>
<#if s.guardsDeletes && !s.landsDifferences>

<@guardDeletes s/>
</#if>
<#if s.target.isPeriodic>

<@guardPeriod s s.target/>
</#if>
<#if s.notesGone>

<@noteGone s/>
</#if>
<#if s.dropsBadRows>

<#if s.hasIdentity>
-- What a bad row stands for is left as it was.
DELETE FROM #Landed WHERE _Problem IS NOT NULL;
<#else>
-- A group with a bad row is left as it was.
DELETE n FROM #Landed AS n
WHERE n._Problem IS NULL AND EXISTS (SELECT 1 FROM #Landed AS b WHERE b._Problem IS NOT NULL AND ${s.key.same("b", "n")});
DELETE FROM #Landed WHERE _Problem IS NOT NULL;
</#if>
</#if>
<#if s.mayContradict && s.keepsDeleted>

-- This table keeps what the source deletes.
DELETE FROM #Landed WHERE _Operation = 'D';
</#if>
<#if s.keepsLastOnly>

-- Only the last change of each row counts.
<@keepLast s/>
</#if>
</#macro>

<#--
  Drops each row that a later one of its key follows.
    among     the rows to look at
    follows   which of them count as later ones
-->
<#macro keepLast s among="" follows="">
<#local sequence = follows?has_content?then("CASE WHEN " + follows + " THEN _Sequence END", "_Sequence")>
DELETE FROM #Landed
WHERE _Row IN (SELECT _Row
               FROM (SELECT _Row, _Sequence, MAX(${sequence}) OVER (PARTITION BY ${s.identity.of("n")}) AS _Last
                     FROM #Landed AS n${c.where([s.landing.hasBadKeys?then("_BadKey IS NULL", ""), among])}) AS r
               WHERE _Sequence < _Last);
</#macro>


<#macro settleCaptured s>
<#if !s.keepsDeleted>
-- X: a row was deleted, and the source still holds its key. Unless a later change explains that,
-- two rows shared the key, and only a full read can say which values are left.
<#if s.landing.hasBadKeys>
DELETE FROM #Landed WHERE _Operation = 'X' AND _BadKey IS NOT NULL;
</#if>
UPDATE n
SET _Operation = 'D'
FROM #Landed AS n
WHERE n._Operation = 'X'
  AND EXISTS (SELECT 1 FROM #Landed AS l
              WHERE ${s.identity.same("l", "n")} AND l._Operation IN ('U', 'K')
                AND l._Sequence >= n._Sequence AND l._Sequence < ${source.present});
IF @IsFull = 1 DELETE FROM #Landed WHERE _Operation = 'X';
DECLARE @Shared nvarchar(max) = (SELECT TOP (1) ${s.identity.text("n")} FROM #Landed AS n WHERE n._Operation = 'X');
IF @Shared IS NOT NULL
BEGIN
    SET @Shared = CONCAT(@TableName, N': a row with the key ', @Shared, N' was deleted, and the source still has that key. ',
        N'Load again once capture has caught up. If this stays, two rows shared the key: run with --resync.');
    EXEC ${etl}.[Fail] ${errors.POSITION_LOST}, @Shared;
END;

</#if>
-- K: in one transaction a row took this key and a row gave it up. The key exists if it did before.
UPDATE n
SET _Operation = COALESCE(
    (SELECT TOP (1) e._Operation FROM #Landed AS e
     WHERE ${s.identity.same("e", "n")} AND e._Sequence < n._Sequence AND e._Operation <> 'K'
     ORDER BY e._Sequence DESC, e._Operation DESC),
    CASE WHEN <#if s.landing.hasBadKeys>n._BadKey IS NOT NULL OR </#if>EXISTS (SELECT 1 FROM ${s.holder} AS o WHERE ${c.all(s.holds("o", "n"))}) THEN 'U' ELSE 'D' END)
FROM #Landed AS n
WHERE n._Operation = 'K';
UPDATE #Landed SET _Problem = NULL, _Source = NULL WHERE _Operation = 'D' AND _Problem IS NOT NULL;
</#macro>

<#macro skipCopied s>
-- The last full read may already hold changes from before its end. Replaying them one by one
-- would invent history that runs backwards, so only each key's last one is applied.
<@keepLast s "_InCopy = 1" s.keepsDeleted?then("_Operation = 'U'", "")/>
</#macro>

<#assign merged = "its key differs from another only in what the warehouse's collation ignores. Give the key a stricter `collation`">

<#-- The landed rows n that can be twins. One that only the collation makes a twin is bad already. -->
<#function mayBeTwin s>
<#return s.mayMergeKeys?then("COALESCE(n._Problem, N'') NOT LIKE N'its key differs%'", "")>
</#function>

<#macro twins s key>
INNER JOIN (SELECT ${key.of("n")}<#if s.isOrdered>, n._Sequence</#if>, MIN(n._Row) AS _First
            FROM #Landed AS n${c.where([mayBeTwin(s)])}
            GROUP BY ${key.of("n")}<#if s.isOrdered>, n._Sequence</#if>
            HAVING COUNT(*) > 1) AS twins
    ON ${key.same("twins", "n")}<#if s.isOrdered> AND twins._Sequence = n._Sequence</#if>
</#macro>

<#macro mergedKeys s>
<#local key = s.identity, holder = s.checksKeyApart?then(s.sourceRows, s.holder)>
<#local stored = "SELECT 1 FROM " + holder + " AS o" + c.where(s.checksKeyApart?then([key.same("o", "n")], s.holds("o", "n")))>
<#local isKnown = "EXISTS (" + stored + " AND " + key.isSpelledAlike("o", "n") + ")">
<#local rival = key.same("l", "n") + " AND NOT (" + key.isSpelledAlike("l", "n") + ")">
-- The source keeps apart keys that this table would take for one. The spelling that is stored stays good.
<@c.block "@KeysStricter = 1">
<#if s.isOrdered>
DELETE n FROM #Landed AS n
WHERE EXISTS (SELECT 1 FROM #Held AS l WHERE ${rival})
  AND NOT ${isKnown}
  AND (n._Operation = 'D' OR NOT EXISTS (SELECT 1 FROM #Held AS l WHERE ${key.same("l", "n")} AND ${key.isSpelledAlike("l", "n")}));
<#elseif s.checksKeyApart && s.mayContradict>
DELETE n FROM #Landed AS n WHERE n._Operation = 'D' AND ${key.isKnown("n")} AND NOT ${isKnown};
</#if>
UPDATE n
SET _Problem = ${prose(merged)}
FROM #Landed AS n
WHERE ${c.all([s.isThere("n"), "n._Problem IS NULL"])}
  AND (EXISTS (SELECT 1 FROM #Landed AS l WHERE ${c.all([s.isThere("l"), s.isOrdered?then("l._Sequence = n._Sequence", ""), rival])})<#if s.isOrdered>
       OR EXISTS (SELECT 1 FROM #Held AS l WHERE ${rival})<#elseif s.checksKeyApart>
       OR @IsFull = 0 AND EXISTS (${stored})</#if>)
  AND NOT ${isKnown};
</@c.block>
</#macro>

<#macro duplicates s>
<#local key = s.identity, group = key.of("n") + s.isOrdered?then(", n._Sequence", "")>
-- Exact copies count as one row. Rows that share a key and differ are all bad.
IF EXISTS (SELECT 1 FROM #Landed AS n GROUP BY ${group} HAVING COUNT(*) > 1)
BEGIN
<@indent>
<#if s.mayContradict>
DELETE n FROM #Landed AS n
WHERE n._Operation = 'D'
  AND EXISTS (SELECT 1 FROM #Landed AS u
              WHERE u._Operation = 'U' AND ${key.same("u", "n")}<#if s.isOrdered> AND u._Sequence = n._Sequence</#if>);

</#if>
DELETE n FROM #Landed AS n
<@twins s key/>
INNER JOIN #Landed AS o ON o._Row = twins._First
WHERE n._Row > o._Row
  AND (<#if s.mayContradict>n._Operation = 'D' OR </#if>${s.areCopies("n", "o")});

UPDATE n
SET _Problem = ${prose("another row has the same " + key.label + " and different values")}
FROM #Landed AS n
<@twins s key/>
WHERE n._Problem IS NULL;
</@indent>
END;
</#macro>

<#macro sharedKeys s>
<#local key = s.identity>
-- A key has one source row. The one that held it first stays good.
<#if s.checksKeyApart>
UPDATE n
SET _Problem = ${prose("another source row has the same " + s.key.label)}
FROM #Landed AS n
INNER JOIN (SELECT ${s.key.of("n")} FROM #Landed AS n WHERE n._Operation = 'U' GROUP BY ${s.key.of("n")} HAVING COUNT(*) > 1) AS twins
    ON ${s.key.same("twins", "n")}
WHERE n._Operation = 'U' AND n._Problem IS NULL
  AND NOT EXISTS (SELECT 1 FROM ${s.sourceRows} AS o WHERE ${key.same("o", "n")} AND ${s.key.same("o", "n")});
<#else>
UPDATE n
SET _Problem = ${prose("another source row has the same " + key.label)}
FROM #Landed AS n
WHERE n._Operation = 'U' AND n._Problem IS NULL AND (SELECT COUNT(*) FROM #Held AS d WHERE ${key.same("d", "n")}) > 1
  AND NOT EXISTS (SELECT 1 FROM #Landed AS l WHERE ${key.same("l", "n")} AND l._Operation = 'U' AND l._Sequence > n._Sequence);
</#if>
</#macro>

<#macro markMissing s links>
UPDATE n
SET _Problem = ${prose("reference " + links?map(link -> link.reference.name)?join(" or ") + " names a member that is missing from " + links[0].dimension.table.id)}
FROM #Landed AS n
WHERE ${c.all([s.isThere("n"), "n._Problem IS NULL"])}
<#if s.resolvesWhileLanding>
  AND ${links[0].column.of("n")} IS NULL;
<#else>
  AND (<#list links as link>${link.isGiven("n")}
       AND NOT EXISTS (SELECT 1 FROM ${link.dimension.name} AS d WHERE ${link.member("d", "n")})<#if link.isSelf>
       AND NOT EXISTS (SELECT 1 FROM #Landed AS d WHERE ${c.all([s.isThere("d"), "d._Problem IS NULL", link.isRow("d", "n")])})</#if><#sep>
    OR </#list>);
</#if>
</#macro>

<#macro missingMembers s>
<#local ownLinks = s.strictLinks?filter(link -> link.isSelf)>
<#list s.strictLinks?filter(link -> !link.isSelf) as link>
-- `missing: fail`
<@markMissing s, [link]/>

</#list>
<#if ownLinks?has_content>
-- `missing: fail`. A bad row brings no member, so the rows that refer to it are bad in turn.
WHILE <#if s.quarantines || s.isOrdered>EXISTS (SELECT 1 FROM #Landed WHERE _Problem IS NULL)<#else>NOT EXISTS (SELECT 1 FROM #Landed WHERE _Problem IS NOT NULL)</#if>
BEGIN
<@indent><@markMissing s ownLinks/></@indent>
    IF @@ROWCOUNT = 0 BREAK;
END;

</#if>
</#macro>

<#macro badRows s status="'open'">
-- ${s.quarantines?then("Bad rows go to the Reject table.", "A bad row fails the load.")}
IF EXISTS (SELECT 1 FROM #Landed WHERE _Problem IS NOT NULL)
BEGIN
<@indent>
SELECT ${s.keyText} AS BusinessKey,
       n._Problem AS Reason,
<#if s.isOrdered>
<#local isNews = s.keepsDeleted?then(" AND l._Operation = 'U'", "")>
<#local later = "EXISTS (SELECT 1 FROM #Landed AS l WHERE l._Sequence > n._Sequence AND ">
<#local sameKey = s.identity.same("l", "n"), sameBadKey = rejects.sharesBadKey("l", "n._BadKey")>
       CASE WHEN ${later}${sameKey}${isNews})<#if s.landing.hasBadKeys>
              OR ${later}${sameBadKey}
                         AND ${rejects.replacesBadKey(s, "l")})</#if><#if s.isCaptured && !s.keepsDeleted>
              OR @IsFull = 1 AND n._Sequence < ${source.present}</#if>
            THEN 'superseded' ELSE 'open' END AS Status,
       CASE WHEN ${later}${sameKey})<#if s.landing.hasBadKeys>
              OR ${later}${sameBadKey})</#if><#if s.isCaptured>
              OR @IsFull = 1 AND n._Sequence < ${source.present}</#if>
            THEN 1 ELSE 0 END AS IsPast,
<#else>
       ${status} AS Status, 0 AS IsPast,
</#if>
<@indent by=7><@landing.rowData s.landing/> AS RowData
</@indent>
INTO #Bad
FROM #Landed AS n
WHERE n._Problem IS NOT NULL;

EXEC ${etl}.[HandleBadRows] @LoadId, @TableName, @Quarantine = ${s.quarantines?then(1, 0)}, @Rejected = @Rejected OUTPUT<#if s.isOrdered>, @IsFull = @IsFull</#if>;
</@indent>
END;
</#macro>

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
<@onFullRead s><@landAbsent s ""/></@onFullRead>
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
