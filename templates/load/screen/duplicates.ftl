<#-- Rows that claim one key. Context: Screen -->
<#import "/common.ftl" as c>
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
       OR @IsFull = 0 AND EXISTS (${stored})<#if s.mayContradict>
          AND NOT EXISTS (SELECT 1 FROM #Landed AS l WHERE l._Operation = 'D' AND ${key.same("l", "n")})</#if></#if>)
  AND NOT ${isKnown};
-- A key that was respelled is stored so, or its next change would be taken for another row's.
UPDATE o
SET ${key.spelledAs("n")}
FROM ${holder} AS o
INNER JOIN #Landed AS n ON ${c.all(s.checksKeyApart?then([key.same("o", "n")], s.holds("o", "n")))}
WHERE ${c.all([s.isThere("n"), "n._Problem IS NULL", "NOT (" + key.isSpelledAlike("o", "n") + ")"])}<#if s.isOrdered>
  AND NOT EXISTS (SELECT 1 FROM #Landed AS l
                  WHERE ${c.all([s.isThere("l"), key.same("l", "n"), "l._Problem IS NULL AND l._Sequence > n._Sequence"])})</#if>;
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
