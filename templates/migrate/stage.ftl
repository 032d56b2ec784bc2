<#-- Fills a backfill's staging table, in one transaction. Context: Backfill -->
<#import "/load/envelope.ftl" as envelope>
<#import "/load/feed/extract.ftl" as extract>
<#import "/common.ftl" as c>
<#import "/recovery/erased.ftl" as erased>
<#import "/load/resolve.ftl" as resolve>
<#import "/load/screen/duplicates.ftl" as duplicates>
<#import "/load/screen/problems.ftl" as problems>

<#-- Fills the log's waiting rows, and leaves one landed row for each member. -->
<#macro waiting b>
<#local s = b.screen, t = b.target>
<#if !b.loggedEarlier.isEmpty>
-- The rows of an older version all take the values of its last one, so that they stay one version.
UPDATE l
SET ${b.loggedEarlier.sets}
FROM ${b.workTable} AS l
INNER JOIN (SELECT n.*, ${t.validFrom.of("o")} AS _From, ${t.validTo.of("o")} AS _To,
                   ROW_NUMBER() OVER (PARTITION BY ${t.surrogate.of("o")} ORDER BY n.[_Effective] DESC) AS _Pick
            FROM #Landed AS n
            INNER JOIN ${b.workTable} AS r ON ${s.identity.same("r", "n")} AND r._State <> 'new'
            INNER JOIN ${t.name} AS o ON ${t.rowsOf("o", "n")} AND ${t.currentness("o")} = 0
             AND n.[_Effective] >= ${t.validFrom.of("o")} AND n.[_Effective] < ${t.validTo.of("o")}) AS n
    ON ${t.sameKey("l", "n")} AND n._Pick = 1 AND l.[_Effective] >= n._From AND l.[_Effective] < n._To
WHERE l._State <> 'new';

</#if>
-- A member takes the values of its latest row that has been applied, or else of its earliest.
SELECT _Row INTO #Passed
FROM (SELECT n._Row,
             ROW_NUMBER() OVER (PARTITION BY ${t.keyOf("n")}
                                ORDER BY CASE WHEN n.[_Effective] <= l._Last THEN n.[_Effective] END DESC, n.[_Effective]) AS _Pick
      FROM #Landed AS n
      LEFT JOIN (SELECT ${t.keyOf("l")}, MAX(l.[_Effective]) AS _Last FROM ${b.workTable} AS l
                 WHERE l._State <> 'new' GROUP BY ${t.keyOf("l")}) AS l ON ${t.sameKey("l", "n")}) AS r
WHERE _Pick > 1;

-- A logged row that is not yet due takes its own values<#if !b.borrowed.isEmpty>, or its member's if the source no longer holds it</#if>.
<#if !b.borrowed.isEmpty>
UPDATE l
SET ${b.borrowed.sets}
FROM ${b.workTable} AS l
INNER JOIN #Landed AS n ON ${t.sameKey("l", "n")}
WHERE l._State = 'new' AND n._Row NOT IN (SELECT _Row FROM #Passed);
</#if>
UPDATE l
SET ${b.fieldsFrom("n").sets}
FROM ${b.workTable} AS l
INNER JOIN #Landed AS n ON ${s.identity.same("l", "n")}
WHERE l._State = 'new';

DELETE FROM #Landed
WHERE _Row IN (SELECT _Row FROM #Passed) OR [_Effective] > (SELECT Clock FROM ${etl}.[LoadLog] WHERE LoadId = @LoadId);
</#macro>

<#macro read b>
<#local x = b.extract, s = b.screen, t = b.target>
-- Only the key and the new values are read.
<@extract.load x/>
<#if b.erasure??>

<@erased.mask b.erasure/>
</#if>

BEGIN TRANSACTION;

<@envelope.planFor "#Landed"/>
-- Rows that have not been loaded yet are left to the next load.
<#if b.isAggregated && b.workTable??>
DELETE n FROM #Landed AS n WHERE NOT EXISTS (SELECT 1 FROM ${b.workTable} AS o WHERE ${s.identity.same("o", "n")});
<#else>
DELETE n FROM #Landed AS n
WHERE NOT EXISTS (SELECT 1 FROM ${t.name} AS o WHERE ${t.currentOf("o", "n")}<#if t.hasMemberFlags> AND ${t.inferred("o")} = 0</#if>)<#if b.isLogged>
  AND NOT EXISTS (SELECT 1 FROM ${b.workTable} AS l WHERE ${t.sameKey("l", "n")})</#if>;
</#if>

<#if s.looksForDuplicates>
<@duplicates.duplicates s/>

</#if>
<@problems.missingMembers s/>
<#if s.hasProblems><@problems.badRows s "'outdated'"/></#if>
<#if s.hasProblems && s.quarantines>
<#if !s.hasIdentity>
DELETE n FROM #Landed AS n
WHERE n._Problem IS NULL AND EXISTS (SELECT 1 FROM #Landed AS b WHERE b._Problem IS NOT NULL AND ${s.key.same("b", "n")});
</#if>
DELETE FROM #Landed WHERE _Problem IS NOT NULL;
</#if>

<@resolve.days b.calendars b.completed "#Landed" ""/>
<@resolve.addAhead s b.completed?filter(link -> !link.dimension.isCalendar) "#Landed"/>
<#if b.isLogged>

<@waiting b/>
<#elseif b.workTable?? && !b.sharedFrom("n").isEmpty>

-- A remembered row that the source no longer holds takes the values that its group shares.
UPDATE l
SET ${b.sharedFrom("n").sets}
FROM ${b.workTable} AS l
INNER JOIN (SELECT n.*, ROW_NUMBER() OVER (PARTITION BY ${t.keyOf("n")} ORDER BY n._Row) AS _Pick FROM #Landed AS n) AS n
    ON ${t.sameKey("n", "l")} AND n._Pick = 1
WHERE NOT EXISTS (SELECT 1 FROM #Landed AS r WHERE ${s.identity.same("r", "l")});
</#if>
</#macro>

<#macro stage b>
<#local t = b.target, real = c.where([t.hasUnknownMember?then(t.isNotUnknown("o"), "")])>
DECLARE @ReadAt datetime2 = SYSUTCDATETIME();

<#if b.extract??><@read b/><#else>BEGIN TRANSACTION;
</#if>

DROP TABLE IF EXISTS ${b.stage};
CREATE TABLE ${b.stage} (
    _Step bigint NOT NULL PRIMARY KEY,
    ${b.staged.declarations},
    _IsRead bit NOT NULL
);
INSERT INTO ${b.stage} (_Step, ${b.staged.names}, _IsRead)
SELECT ROW_NUMBER() OVER (ORDER BY s._IsRead DESC, ${t.keyOf("s")}), ${b.staged.namesOf("s")}, s._IsRead
FROM (
<#if b.extract??>
    SELECT ${b.extract.landing.namesOf("n")}, 1 AS _IsRead
    FROM #Landed AS n
<#if b.work.recomputes || b.isAggregated>
    UNION ALL
    SELECT ${b.unread}, 0
    FROM (SELECT DISTINCT ${t.keyOf("o")} FROM ${t.name} AS o${real}) AS o
<#if !b.isAggregated>
    WHERE NOT EXISTS (SELECT 1 FROM #Landed AS n WHERE ${t.sameKey("n", "o")})
</#if>
</#if>
<#else>
    SELECT DISTINCT ${t.keyOf("o")}, 0 AS _IsRead FROM ${t.name} AS o${real}
</#if>
) AS s;
SET @Total = ROWCOUNT_BIG();
<#if b.isAggregated && !b.workTable??>
CREATE INDEX IX_Grain ON ${b.stage} (${t.key?join(", ")});
</#if>

UPDATE ${etl}.[Backfill] SET Status = 'filling', ReadAt = @ReadAt, RowsStaged = @Total, RowsDone = 0 WHERE BackfillId = @BackfillId;
COMMIT TRANSACTION;
</#macro>
