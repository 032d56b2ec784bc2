<#-- Context: Screen, and the Extract that landed the rows -->
<#import "/common.ftl" as c>
<#import "/load/landing.ftl" as landing>

<#macro screen s x>
<#if s.parent??>
<@replacedRows s/>

</#if>
<#if s.quarantines>
<@reviewRejects s/>

</#if>
<#if s.isCaptured>
<@settleCaptured s/>

</#if>
<#if s.hasIdentity>
<@duplicates s/>

</#if>
<@missingMembers s/>
<@badRows s/>
<#if s.reconciles>

<@absentRows s x/>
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
<#if s.landsDeletes && s.keepsDeleted>

-- This table keeps what the source deletes.
DELETE FROM #Landed WHERE _Operation = 'D';
</#if>
<#if s.keepsLastOnly>

-- Only the last change of each row counts.
<@keepLast s "1 = 1"/>
</#if>
</#macro>

<#macro keepLast s condition>
DELETE FROM #Landed
WHERE _Row IN (SELECT _Row
               FROM (SELECT _Row, _Sequence, MAX(_Sequence) OVER (PARTITION BY ${s.identity.of("n")}) AS _Last
                     FROM #Landed AS n<#if condition != "1 = 1"> WHERE ${condition}</#if>) AS r
               WHERE _Sequence < _Last);
</#macro>

<#macro reviewRejects s>
<#if !s.isIncremental>
-- Every row has been read again, so a reject stays open only if it is found again below.
UPDATE ${etl}.[Reject] SET Status = 'superseded' WHERE TableName = @TableName AND Status IN ('open', 'retry', 'outdated');
<#else>
-- A newer row closes the rejects of its key, so that a retry can never overwrite it.
IF EXISTS (SELECT 1 FROM ${etl}.[Reject] WHERE TableName = @TableName AND Status IN ('open', 'retry', 'outdated'))
BEGIN
<@indent>
UPDATE ${etl}.[Reject]
SET Status = 'superseded'
WHERE TableName = @TableName AND Status IN ('open', 'retry', 'outdated')
  AND (@IsFull = 1 OR BusinessKey<#if s.identity.collation??> COLLATE ${s.identity.collation}</#if> IN (
       SELECT k._Text<#if s.identity.collation??> COLLATE ${s.identity.collation}</#if> FROM (SELECT ${s.identity.text("n")} AS _Text FROM #Landed AS n WHERE ${s.identity.isKnown("n")}) AS k));
<#if s.parent??>

-- So does a new read of its parent, which may no longer have the row.
UPDATE ${etl}.[Reject]
SET Status = 'superseded'
WHERE RejectId IN (
    SELECT s.RejectId
    FROM (SELECT r.RejectId, ${s.landing.fromJson}
          FROM ${etl}.[Reject] AS r
          CROSS APPLY ${s.landing.opened("r.RowData")} AS j
          WHERE r.TableName = @TableName AND r.Status IN ('open', 'retry')) AS s
    INNER JOIN #Landed AS n ON ${s.parent.isReadAs("n")});
</#if>

-- Rejects that were marked for a retry land again.
<@landing.land s.landing s.landing.fromJson>
FROM ${etl}.[Reject] AS r
CROSS APPLY ${s.landing.opened("r.RowData")} AS j
WHERE r.TableName = @TableName AND r.Status = 'retry'
</@landing.land>

UPDATE ${etl}.[Reject] SET Status = 'retried' WHERE TableName = @TableName AND Status = 'retry';
</@indent>
END;
</#if>
</#macro>

<#macro settleCaptured s>
<#if !s.keepsDeleted>
-- X: a row was deleted, and the source still holds its key. Unless a later change explains that,
-- two rows shared the key, and only a full read can say which values are left.
DECLARE @Shared nvarchar(max) = (
    SELECT TOP (1) ${s.identity.text("n")} FROM #Landed AS n
    WHERE n._Operation = 'X'
      AND NOT EXISTS (SELECT 1 FROM #Landed AS l WHERE ${s.identity.same("l", "n")} AND l._Sequence >= n._Sequence AND l._Operation IN ('U', 'K')));
IF @Shared IS NOT NULL
BEGIN
    SET @Shared = CONCAT(@TableName, N': a row with the key ', @Shared, N' was deleted, and the source still has that key. ',
        N'Load again once capture has caught up. If this stays, two rows shared the key: run with --resync.');
    EXEC ${etl}.[Fail] 50005, @Shared;
END;
UPDATE #Landed SET _Operation = 'D' WHERE _Operation = 'X';

</#if>
-- K: in one transaction a row took this key and a row gave it up. The key exists if it did before.
UPDATE n
SET _Operation = COALESCE(
    (SELECT TOP (1) e._Operation FROM #Landed AS e
     WHERE ${s.identity.same("e", "n")} AND e._Sequence < n._Sequence AND e._Operation <> 'K'
     ORDER BY e._Sequence DESC, e._Operation DESC),
    CASE WHEN EXISTS (SELECT 1 FROM ${s.holder} AS o WHERE ${c.all(s.holds("o", "n"))}) THEN 'U' ELSE 'D' END)
FROM #Landed AS n
WHERE n._Operation = 'K';
UPDATE #Landed SET _Problem = NULL, _Source = NULL WHERE _Operation = 'D' AND _Problem IS NOT NULL;

-- The last full read may already hold changes from before its end. Replaying them one by one
-- would invent history that runs backwards, so only each key's last one is applied.
<@keepLast s "_InCopy = 1"/>
</#macro>

<#macro twins key isOrdered>
INNER JOIN (SELECT ${key.of("n")}<#if isOrdered>, n._Sequence</#if>, MIN(n._Row) AS _First
            FROM #Landed AS n
            GROUP BY ${key.of("n")}<#if isOrdered>, n._Sequence</#if>
            HAVING COUNT(*) > 1) AS twins
    ON ${key.same("twins", "n")}<#if isOrdered> AND twins._Sequence = n._Sequence</#if>
</#macro>

<#macro duplicates s>
<#local key = s.identity, group = key.of("n") + s.isOrdered?then(", n._Sequence", "")>
-- Exact copies count as one row. Rows that share a key and differ are all bad.
IF EXISTS (SELECT 1 FROM #Landed AS n GROUP BY ${group} HAVING COUNT(*) > 1)
BEGIN
<@indent>
<#if s.landsDeletes>
DELETE n FROM #Landed AS n
WHERE n._Operation = 'D'
  AND EXISTS (SELECT 1 FROM #Landed AS u
              WHERE u._Operation = 'U' AND ${key.same("u", "n")}<#if s.isOrdered> AND u._Sequence = n._Sequence</#if>);

</#if>
DELETE n FROM #Landed AS n
<@twins key s.isOrdered/>
INNER JOIN #Landed AS o ON o._Row = twins._First
WHERE n._Row > o._Row
  AND (<#if s.landsDeletes>n._Operation = 'D' OR </#if>${s.areCopies("n", "o")});

UPDATE n
SET _Problem = ${literal("another row has the same " + key.label + " and different values")}
FROM #Landed AS n
<@twins key s.isOrdered/>
WHERE n._Problem IS NULL;
</@indent>
END;
<#if s.checksKeyApart>

UPDATE n
SET _Problem = ${literal("another source row has the same " + s.key.label)}
FROM #Landed AS n
INNER JOIN (SELECT ${s.key.of("n")} FROM #Landed AS n WHERE n._Operation = 'U' GROUP BY ${s.key.of("n")} HAVING COUNT(*) > 1) AS twins
    ON ${s.key.same("twins", "n")}
WHERE n._Operation = 'U' AND n._Problem IS NULL;
</#if>
</#macro>

<#macro markMissing links>
UPDATE n
SET _Problem = ${literal("reference " + links?map(link -> link.reference.name)?join(" or ") + " names a member that is missing from " + links[0].dimension.table.id)}
FROM #Landed AS n
WHERE n._Operation = 'U' AND n._Problem IS NULL
  AND (<#list links as link>${link.isGiven("n")}
       AND NOT EXISTS (SELECT 1 FROM ${link.dimension.name} AS d WHERE ${link.member("d", "n")})<#if link.isSelf>
       AND NOT EXISTS (SELECT 1 FROM #Landed AS d WHERE d._Operation = 'U' AND d._Problem IS NULL AND ${link.isRow("d", "n")})</#if><#sep>
    OR </#list>);
</#macro>

<#macro missingMembers s>
<#local ownLinks = s.strictLinks?filter(link -> link.isSelf)>
<#list s.strictLinks?filter(link -> !link.isSelf) as link>
-- `missing: fail`
<@markMissing [link]/>

</#list>
<#if ownLinks?has_content>
-- `missing: fail`. A bad row brings no member, so the rows that refer to it are bad in turn.
WHILE <#if s.quarantines || s.isOrdered>1 = 1<#else>NOT EXISTS (SELECT 1 FROM #Landed WHERE _Problem IS NOT NULL)</#if>
BEGIN
<@indent><@markMissing ownLinks/></@indent>
    IF @@ROWCOUNT = 0 BREAK;
END;

</#if>
</#macro>

<#macro badRows s status="'open'">
-- ${s.quarantines?then("Bad rows go to the Reject table.", "A bad row fails the load.")}
IF EXISTS (SELECT 1 FROM #Landed WHERE _Problem IS NOT NULL)
BEGIN
<@indent>
SELECT ${s.identity.text("n")} AS BusinessKey,
       n._Problem AS Reason,
       ${s.isOrdered?then("CASE WHEN n._LastGood > n._Sequence THEN 'superseded' ELSE 'open' END", status)} AS Status,
<@indent by=7><@landing.rowData s.landing/> AS RowData
</@indent>
INTO #Bad
<#if s.isOrdered>
FROM (SELECT *, MAX(CASE WHEN _Problem IS NULL THEN _Sequence END) OVER (PARTITION BY ${s.identity.of("n")}) AS _LastGood
      FROM #Landed AS n) AS n
<#else>
FROM #Landed AS n
</#if>
WHERE n._Problem IS NOT NULL;

EXEC ${etl}.[HandleBadRows] @LoadId, @TableName, @Quarantine = ${s.quarantines?then(1, 0)}, @Rejected = @Rejected OUTPUT;
</@indent>
END;
</#macro>

<#macro landAbsent s also>
INSERT INTO #Landed (${s.loadedKey.names}, _Operation<#if s.isOrdered>, _Sequence</#if>)
SELECT ${s.loadedKey.of("o")}, 'D'<#if s.isOrdered>, 0</#if>
FROM ${s.loaded} AS o
WHERE NOT EXISTS (SELECT 1 FROM #Landed AS n WHERE ${s.loadedKey.same("n", "o")})<#if s.isLive("o")?has_content>
  AND ${c.all(s.isLive("o"))}</#if><#if also?has_content>
  AND ${also}</#if>;
</#macro>

<#macro absent s x>
DECLARE @Gone bigint, @Live bigint, @Read bigint;
<@landAbsent s, x.differing???then("EXISTS (SELECT 1 FROM #Differing AS d WHERE ${s.key.same('d', 'o')})", "")/>
SET @Gone = ROWCOUNT_BIG();

IF @Gone > 0 AND @AllowMassDelete = 0
BEGIN
    -- The count stops once it is clear that most rows stay.
    SELECT @Live = COUNT_BIG(*)
    FROM (SELECT TOP (@Gone * 2 + 100) 1 AS One FROM ${s.loaded} AS o WHERE ${c.all(s.isLive("o"))}) AS live;
    SELECT @Read = COUNT_BIG(*) FROM #Landed WHERE _Operation = 'U' AND _Problem IS NULL;
    EXEC ${etl}.[CheckDeletes] @TableName, @Gone, @Live, @Read;
END;
</#macro>

<#macro absentRows s x>
-- A live row that a full read does not hold has been deleted.
<#if s.isIncremental>
IF @IsFull = 1
BEGIN
<@indent><@absent s x/></@indent>
END;
<#else>
<@absent s x/>
</#if>
</#macro>

<#macro replacedRows s>
-- All rows of each touched parent were read, so any other row of that parent has been deleted.
<@landAbsent s, "EXISTS (SELECT 1 FROM #Landed AS n WHERE ${s.parent.same('n', 'o')})"/>
</#macro>
