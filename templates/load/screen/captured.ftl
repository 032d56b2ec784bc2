<#-- Makes CDC's images agree with each other and with a full read. Context: Screen -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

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
                     FROM #Landed AS n${c.where([s.landing.hasBadKeys?then(s.landing.badKeyColumn + " IS NULL", ""), among])}) AS r
               WHERE _Sequence < _Last);
</#macro>

<#macro settleCaptured s>
<#if !s.keepsDeleted>
-- X: a row was deleted, and the source still holds its key. Unless a later change explains that,
-- two rows shared the key, and only a full read can say which values are left.
<#if s.landing.hasBadKeys>
DELETE FROM #Landed WHERE _Operation = 'X' AND ${s.landing.badKeyColumn} IS NOT NULL;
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
    CASE WHEN <#if s.landing.hasBadKeys>n.${s.landing.badKeyColumn} IS NOT NULL OR </#if>EXISTS (SELECT 1 FROM ${s.holder} AS o WHERE ${c.all(s.holds("o", "n"))}) THEN 'U' ELSE 'D' END)
FROM #Landed AS n
WHERE n._Operation = 'K';
UPDATE #Landed SET _Problem = NULL, _Source = NULL WHERE _Operation = 'D' AND _Problem IS NOT NULL;
</#macro>

<#macro skipCopied s>
-- The last full read may already hold changes from before its end. Replaying them one by one
-- would invent history that runs backwards, so only each key's last one is applied.
<@keepLast s "_InCopy = 1" s.keepsDeleted?then("_Operation = 'U'", "")/>
</#macro>
