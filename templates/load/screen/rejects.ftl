<#-- What earlier loads set aside. Context: Screen -->
<#import "/common.ftl" as c>
<#import "/load/land.ftl" as landing>
<#import "/load/journal.ftl" as journal>
<#assign isOpen = "Status IN ('open', 'retry', 'outdated')">

<#macro open s>
<#local l = s.rejectKeys>
-- The keys of the open rejects, converted as those of landed rows are.
CREATE TABLE #Open (${s.rejectKey.declarations},
                    _Row bigint NOT NULL, _State varchar(10) COLLATE DATABASE_DEFAULT NOT NULL);
<@c.when "EXISTS (SELECT 1 FROM " + etl + ".[Reject] WHERE TableName = @TableName AND " + isOpen + ")">
<@end>
INSERT INTO #Open (${l.names}, _Row, _State)
SELECT ${l.landed}, r._Row, r._State
FROM (
    SELECT ${l.fromJson.selects}, k.RejectId AS _Row, k.Status AS _State
    FROM ${etl}.[Reject] AS k
    CROSS APPLY ${l.opened("k.RowData")} AS j
    WHERE k.TableName = @TableName AND k.${isOpen}
) AS r
<@landing.convert l/>
</@end>
</@c.when>
</#macro>

<#-- Whether the landed row n is news of the same unconverted key. NULL is no key, and only its delete is. -->
<#function sharesBadKey s n text>
<#return n + "." + s.landing.badKeyColumn + " COLLATE Latin1_General_100_BIN2 = " + text + " COLLATE Latin1_General_100_BIN2">
</#function>

<#function replacesBadKey s n>
<#local isValue = n + "." + s.landing.badKeyColumn + " NOT LIKE N'%NULL%'">
<#if s.keepsDeleted><#return c.all([s.isThere(n), isValue])></#if>
<#return s.isOrdered?then("(" + n + "._Operation = 'D' OR " + isValue + ")", isValue)>
</#function>

<#macro review s>
<#if !s.carriesRejects>
<@journal.rejects "r." + isOpen/>
-- Every row has been read again, so a reject stays open only if it is found again below.
UPDATE ${etl}.[Reject] SET Status = 'superseded' WHERE TableName = @TableName AND ${isOpen};
<#return>
</#if>
IF EXISTS (SELECT 1 FROM #Open)
BEGIN
<@indent>
<@journal.rejects "r." + isOpen/>
-- A newer row closes the rejects of its key, so that a retry can never overwrite it.<#if s.keepsDeleted> A delete closes none.</#if>
UPDATE r
SET Status = 'superseded'
FROM ${etl}.[Reject] AS r
INNER JOIN (SELECT o._Row FROM #Open AS o
            WHERE <#if s.isIncremental && !s.keepsDeleted>@IsFull = 1
               OR </#if>EXISTS (SELECT 1 FROM #Landed AS n WHERE ${s.identity.same("n", "o")}<#if s.keepsDeleted>${c.also(s.isThere("n"))}</#if>)<#if s.parent??>
            UNION   -- so does a new read of its parent, which may no longer have the row
            SELECT o._Row FROM #Open AS o INNER JOIN #Parents AS n ON ${s.parent.same("n", "o")}</#if>) AS o
    ON o._Row = r.RejectId;
UPDATE r
SET Status = 'superseded'
FROM ${etl}.[Reject] AS r
WHERE r.TableName = @TableName AND r.${isOpen}
  AND (<#if s.isDated>@Rebuild = 1
       OR </#if>EXISTS (SELECT 1 FROM #Landed AS n
               WHERE ${sharesBadKey(s, "n", "r.BusinessKey")}
                 AND ${replacesBadKey(s, "n")}));

-- Rejects that were marked for a retry land again.
<@end>
<@landing.insertInto s.retried/>
<@landing.select l=s.retried read=s.retried.fromJson asRead="k.RowData">
FROM ${etl}.[Reject] AS k
CROSS APPLY ${s.retried.opened("k.RowData")} AS j
WHERE k.TableName = @TableName AND k.Status = 'retry'
</@landing.select>
</@end>

UPDATE ${etl}.[Reject] SET Status = 'retried' WHERE TableName = @TableName AND Status = 'retry';
</@indent>
END;
</#macro>
