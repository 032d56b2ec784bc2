<#-- Context: Extract, and its SecondRead -->
<#import "/common.ftl" as c>
<#import "/load/extract.ftl" as extract>
<#import "/load/landing.ftl" as landing>
<#import "/load/source.ftl" as source>

<#macro createDoubted key>
CREATE TABLE #Doubted (${key.declarations?join(",\n")});
</#macro>

<#macro select x r>
<@source.landAll x "EXISTS (SELECT 1 FROM #Doubted AS d WHERE " + r.key.mayBeRead("d", !x.isDirect) + ")"/>
</#macro>

<#-- A condition on the landed row n: it says what the source holds now, and is no logged change. -->
<#function isPresent s>
<#return s.isOrdered?then(" AND n._Sequence = " + source.present, "")>
</#function>

<#-- A condition on the landed row n: a delete that rests on a scan. -->
<#function isDoubtfulDelete s>
<#return "n._Operation = 'D'" + isPresent(s) + s.checksKeyApart?then(" AND NOT (" + s.identity.isKnown("n") + ")", "")>
</#function>

<#macro doubt r>
INSERT INTO #Doubted (${r.key.names})
SELECT ${r.key.of("n")}
<#nested>
</#macro>

<#macro deletes r s>
<@doubt r>
FROM #Landed AS n
WHERE ${isDoubtfulDelete(s)}
  AND EXISTS (SELECT 1 FROM ${s.holder} AS o WHERE ${c.all(s.checksKeyApart?then([r.key.same("o", "n")] + s.isLive("o"), s.holds("o", "n")))});
</@doubt>
</#macro>

<#macro duplicates r s>
<#local key = s.checksKeyApart?then(r.key, s.identity)>
<@doubt r>
FROM #Landed AS n
WHERE n._Operation = 'U' AND ${key.isKnown("n")}${isPresent(s)}
GROUP BY ${key.of("n")}
HAVING COUNT(*) > 1;
</@doubt>
<#if s.checksKeyApart>
<@doubt r>
FROM #Landed AS n
WHERE n._Operation = 'U' AND ${key.isKnown("n")}
  AND EXISTS (SELECT 1 FROM #Landed AS l WHERE ${s.identity.same("l", "n")} AND l._Row <> n._Row);
</@doubt>
</#if>
</#macro>

<#macro newcomers r s>
-- A changed row may have come to a key that another source row still holds.
IF @IsFull = 0
<@indent>
<@doubt r>
FROM #Landed AS n
<#if s.checksKeyApart>
INNER JOIN ${r.sourceRows} AS o ON ${r.key.same("o", "n")}
WHERE n._Operation = 'U' AND NOT EXISTS (SELECT 1 FROM #Landed AS l WHERE ${s.identity.same("l", "o")});
<#elseif s.isOrdered>
WHERE n._Operation = 'U' AND ${r.key.isKnown("n")};
<#else>
WHERE n._Operation = 'U' AND EXISTS (SELECT 1 FROM ${s.holder} AS o WHERE ${c.all(s.holds("o", "n"))});
</#if>
</@doubt>
</@indent>
<#if s.carriesRejects>
IF @IsFull = 0
<@indent>
<@doubt r>
FROM #Open AS n
WHERE n._State = 'retry' AND ${r.key.isKnown("n")};
</@doubt>
</@indent>
</#if>
</#macro>

<#macro read x r>
<#local s = r.screen, marksOnly = r.doubtsNewcomers && s.isOrdered>
<#if x.isRemote>
DELETE FROM #Doubted;
<#else>
<@createDoubted r.key/>
<@extract.askIsolation x/>
</#if>
<#if marksOnly>
CREATE TABLE #Shared (${s.identity.declarations?join(",\n")});
</#if>
<#if r.doubtsDuplicates || r.doubtsDeletes && !r.doubtsLeavers>

-- Unless it reads a snapshot, a scan can miss a row that moves, or read it twice.
IF @IsSnapshot = 0<#if x.differing??> AND @LandsAll = 1</#if>
BEGIN
<@indent>
<#if r.doubtsDeletes && !r.doubtsLeavers><@deletes r s/></#if>
<#if r.doubtsDuplicates><@duplicates r s/></#if>
</@indent>
END;
</#if>
<#if r.doubtsLeavers>

-- A row outside `where` deletes no key that a row inside it holds.
<@deletes r s/>
</#if>
<#if r.doubtsNewcomers>

<@newcomers r s/>
</#if>

-- The rows of those keys are read again, and the second answer counts.
IF EXISTS (SELECT 1 FROM #Doubted)
BEGIN
<@indent>
<#if x.isRemote>
IF @IsReread = 0 RETURN;   -- the runner copies them, and calls again

</#if>
DELETE n FROM #Landed AS n
WHERE n._Operation = 'U'${isPresent(s)} AND EXISTS (SELECT 1 FROM #Doubted AS d WHERE ${r.key.same("d", "n")});
<#if !x.isDirect>
DECLARE @LastRow bigint = COALESCE((SELECT MAX(_Row) FROM #Landed), 0);
</#if>

<#if x.isDirect>
<@select x r/>
<#else>
<#if !x.isRemote>
DELETE FROM #Arrived;
<@select x r/>
</#if>
<@landing.arrive x.landing x.isRemote?then("#Reread", "#Arrived")/>
-- The source matched text generously.
DELETE n FROM #Landed AS n
WHERE n._Row > @LastRow AND NOT EXISTS (SELECT 1 FROM #Doubted AS d WHERE ${r.key.same("d", "n")});
</#if>
<#if r.doubtsDeletes>

<#local key = s.checksKeyApart?then(r.key, s.identity)>
DELETE n FROM #Landed AS n
WHERE ${isDoubtfulDelete(s)}
  AND EXISTS (SELECT 1 FROM #Landed AS u WHERE u._Operation = 'U' AND ${key.same("u", "n")}<#if s.isOrdered> AND u._Sequence = n._Sequence</#if>);
</#if>
<#if marksOnly>

-- These rows are ahead of the feed, so they only tell which keys are shared.
IF @IsFull = 0
BEGIN
    INSERT INTO #Shared (${s.identity.names})
    SELECT ${s.identity.of("n")} FROM #Landed AS n WHERE n._Sequence = ${source.present} GROUP BY ${s.identity.of("n")} HAVING COUNT(*) > 1;
    DELETE FROM #Landed WHERE _Sequence = ${source.present};
END;
</#if>
</@indent>
END;
</#macro>
