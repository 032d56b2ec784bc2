<#-- Context: Extract, and its SecondRead -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

<#-- A condition on the landed row n: it says what the source holds now, and is no logged change. -->
<#function isPresent s>
<#return s.isOrdered?then("n._Sequence = " + source.present, "")>
</#function>

<#-- A condition on the landed row n: a delete that rests on a scan. -->
<#function isDoubtfulDelete s>
<#return c.all(["n._Operation = 'D'", isPresent(s), s.checksKeyApart?then("NOT (" + s.identity.isKnown("n") + ")", "")])>
</#function>

<#function isHeld s also="">
<#return "EXISTS (SELECT 1 FROM " + s.holder + " AS o" + c.where(s.holds("o", "n") + [also]) + ")">
</#function>

<#-- Doubts the keys of some rows n. The body is what follows their name. -->
<#macro doubt r rows="#Landed">
INSERT INTO #Doubted SELECT ${r.key.of("n")} FROM ${rows} AS n
<#nested>
</#macro>

<#macro deletes r s>
<@doubt r>
WHERE ${isDoubtfulDelete(s)}<#if s.mayContradict && !s.checksKeyApart && !s.isOrdered>
  AND ${isHeld(s)}</#if>;
</@doubt>
</#macro>

<#macro duplicates r s>
<#local key = s.checksKeyApart?then(r.key, s.identity)>
<@doubt r>
${c.where([s.isThere("n"), s.landing.isChecked?then(key.isKnown("n"), ""), isPresent(s)])?trim} GROUP BY ${key.of("n")} HAVING COUNT(*) > 1;
</@doubt>
<#if s.checksKeyApart>
<@doubt r>
WHERE n._Operation = 'U' AND ${key.isKnown("n")}
  AND EXISTS (SELECT 1 FROM #Landed AS l WHERE ${s.identity.same("l", "n")} AND l._Row <> n._Row);
</@doubt>
</#if>
</#macro>

<#macro newcomers r s>
-- A changed row may have come to a key that another source row still holds.
<@c.block "@IsFull = 0">
<@doubt r>
<#if s.checksKeyApart>
INNER JOIN ${r.sourceRows} AS o ON ${r.key.same("o", "n")}
WHERE n._Operation = 'U' AND NOT EXISTS (SELECT 1 FROM #Landed AS l WHERE ${s.identity.same("l", "o")});
<#else>
WHERE ${c.all([s.isThere("n"), s.isOrdered?then(r.key.isKnown("n"), isHeld(s))])};
</#if>
</@doubt>
<#if s.carriesRejects>
<@doubt r "#Open">WHERE n._State = 'retry' AND ${r.key.isKnown("n")};
</@doubt>
</#if>
</@c.block>
</#macro>

<#macro overlaps r s>
-- A key that more states have come to than have left is held by several rows.
<@c.block "@IsFull = 1">
<@doubt r>
WHERE ${r.key.isKnown("n")} GROUP BY ${r.key.of("n")} HAVING SUM(CASE WHEN n._Operation = 'U' THEN 1 ELSE -1 END) > 1;
</@doubt>
</@c.block>
</#macro>

<#macro twins r s>
-- Rows that were rejected for sharing a key are read together, or the last to be read would pass alone.
INSERT INTO #Doubted SELECT ${r.key.of("n")} FROM #Open AS n
INNER JOIN ${etl}.[Reject] AS k ON k.RejectId = n._Row
WHERE @IsFull = 0 AND k.Reason LIKE N'another row has the same %'
  AND EXISTS (SELECT 1 FROM #Landed AS l WHERE ${s.identity.same("l", "n")});
</#macro>

<#macro spellings r s>
-- A changed row that spells a known key differently may be another row of the source.
<@c.block "@IsFull = 0 AND @KeysStricter = 1">
<@doubt r>
WHERE ${isHeld(s, "NOT (" + s.identity.isSpelledAlike("o", "n") + ")")}<#if s.isOrdered>
   OR EXISTS (SELECT 1 FROM #Landed AS l WHERE ${s.identity.same("l", "n")} AND NOT (${s.identity.isSpelledAlike("l", "n")}))</#if>;
</@doubt>
<#if s.carriesRejects>
<@doubt r "#Open">WHERE n._State = 'retry' AND ${r.key.isKnown("n")};
</@doubt>
</#if>
</@c.block>
</#macro>

<#macro doubts x r mayBeLocked>
<#local s = r.screen>
<#if r.doubtsScan>
<@c.block mayBeLocked>
<#if r.doubtsDeletes && !r.doubtsLeavers><@deletes r s/></#if>
<#if r.doubtsDuplicates><@duplicates r s/></#if>
</@c.block>
</#if>
<#if r.doubtsLeavers>
-- A row outside `where` deletes no key that a row inside it holds.
<@deletes r s/>
</#if>
<#if r.doubtsNewcomers><@newcomers r s/></#if>
<#if r.doubtsNewcomers && r.readsStates><@overlaps r s/></#if>
<#if r.doubtsTwins><@twins r s/></#if>
<#if r.doubtsSpellings><@spellings r s/></#if>
<#if x.isRemote>
IF @IsReread = 0 AND EXISTS (SELECT 1 FROM #Doubted) RETURN;   -- the runner copies their rows, and calls again
</#if>
DELETE n FROM #Landed AS n WHERE ${c.all([s.isThere("n"), isPresent(s), r.isDoubted("n")])};
<#if r.bringsStrays>
SET @LastRow = COALESCE((SELECT MAX(_Row) FROM #Landed), 0);
</#if>
<#if !x.isDirect>
DELETE FROM #Arrived;
</#if>
<#if x.isRemote>
INSERT INTO #Arrived SELECT * FROM #Reread;
</#if>
</#macro>

<#-- Where only the rows that differ land, a delete is a row of the same read. -->
<#macro doubtDifferences r mayBeLocked>
<#local s = r.screen, key = r.key.of("n")>
IF @Pass = 1
   AND ${mayBeLocked}
    INSERT INTO #Doubted SELECT ${key} FROM #Landed AS n${c.where([s.landing.isChecked?then(r.key.isKnown("n"), "")])}
    GROUP BY ${key} HAVING COUNT(*) > 1<#if r.doubtsDeletes> OR MIN(n._Operation) = 'D'</#if>;
IF @Pass = 1 DELETE n FROM #Landed AS n WHERE ${r.isDoubted("n")};
</#macro>

<#--
  Reads the source, and then the doubted keys again. The body is called with the step: "read", or
  "conclude" for what follows from the first read alone.
    mayBeLocked   a condition: the source is not read as a snapshot
-->
<#macro loop x r mayBeLocked>
<#local s = r.screen>
<#if r.doubtsScan>
-- A scan under locks can miss a moving row or read it twice, so a second pass reads such keys again.
<#else>
-- A second pass reads the doubted keys again, and its answer counts.
</#if>
<#if x.isRemote>
DELETE FROM #Doubted;
<#else>
CREATE TABLE #Doubted (${r.declarations(x.landing)});
</#if>
<#if r.bringsStrays>
DECLARE @LastRow bigint;
</#if>
WHILE @Pass = 1 OR @Pass = 2 AND EXISTS (SELECT 1 FROM #Doubted)
BEGIN
<@indent>
<#nested "read">
<#if s.landsDifferences>
<@doubtDifferences r mayBeLocked/>
<#else>

<@c.block "@Pass = 1">
<#nested "conclude">
<@doubts x r mayBeLocked/>
</@c.block>
</#if>
SET @Pass += 1;
</@indent>
END;
<#if r.bringsStrays>
-- The second answer may hold more than was asked for.
IF @Pass = 3 DELETE n FROM #Landed AS n WHERE n._Row > @LastRow AND NOT ${r.isDoubted("n")};
</#if>
<#if !s.landsDifferences && (r.doubtsDeletes || r.doubtsLeavers)>
<#local key = s.checksKeyApart?then(r.key, s.identity)>
-- A row that it found has not been deleted.
IF @Pass = 3
    DELETE n FROM #Landed AS n
    WHERE ${isDoubtfulDelete(s)}
      AND EXISTS (SELECT 1 FROM #Landed AS u WHERE u._Operation = 'U' AND ${key.same("u", "n")}<#if s.isOrdered> AND u._Sequence = n._Sequence</#if>);
</#if>
<#if r.onlyTells>
-- Its rows are ahead of the feed, so they only tell which keys the source holds.
<#local isAnswer = r.readsStates?then("_Operation = 'U'", "@IsFull = 0") + " AND _Sequence = " + source.present>
SELECT ${s.identity.of("n")} INTO #Held FROM #Landed AS n WHERE ${isAnswer};
DELETE FROM #Landed WHERE ${isAnswer};
</#if>
</#macro>
