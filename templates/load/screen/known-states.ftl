<#-- States of a temporal source that the table has already taken account of. Context: Screen -->
<#import "/common.ftl" as c>

<#macro drop s k>
<#local t = s.target, sameRow = s.identity.same("l", "n")>
<#if t.table.isAdopted>
-- An adopted table's rows stand for the history before its first load.
UPDATE ${etl}.[TableState] SET HistoryFrom = @MarkTime
WHERE TableName = @TableName AND LastLoadId IS NULL AND HistoryFrom IS NULL
  AND EXISTS (SELECT 1 FROM ${t.name} AS o${c.where(t.isLoaded("o"))});
</#if>
-- Of the states from before the table came to read this history, only a row's last one counts.
DECLARE @HistoryFrom datetime2 = (SELECT HistoryFrom FROM ${etl}.[TableState] WHERE TableName = @TableName);
IF @HistoryFrom IS NOT NULL AND EXISTS (SELECT 1 FROM ${t.name} AS o${c.where(t.isLoaded("o"))})
    DELETE n FROM #Landed AS n
    WHERE n._Time <= @HistoryFrom
      AND EXISTS (SELECT 1 FROM #Landed AS l WHERE ${sameRow} AND l._Sequence > n._Sequence)<#if k.followsAdopted>
      -- Those after the one that an adopted row holds are news.
      AND n._Sequence <= COALESCE((
          SELECT MAX(l._Sequence) FROM #Landed AS l
          INNER JOIN ${t.name} AS o ON ${t.currentOf("o", "l")}
          WHERE ${sameRow} AND l._Operation = 'U' AND l._Time <= @HistoryFrom
            AND ${k.isStored}), n._Sequence)</#if>;
</#macro>
