<#-- What loads, wrapper functions, set-up scripts and upgrades ask of CDC. Context: Extract -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

<#macro declare>
DECLARE @Found nvarchar(128), @Uncaptured nvarchar(128), @IsComputed bit, @Complaint nvarchar(2048);
</#macro>

<#macro requireDatabase x>
IF OBJECT_ID(${literal(x.prefix + "cdc.change_tables")}) IS NULL
<@c.fail errors.SOURCE_NOT_SET_UP x.target.table.id + ": CDC is not enabled in the source database, or this user may not see it. " + source.setUp(x)/>
</#macro>

<#--
  Sets @Found to the table's best capture instance, and @Uncaptured to a column that it lacks.
  Of two complete instances the older is used until the position, @MarkLsn, has reached the newer.
    only   a variable with the one instance to consider
-->
<#macro findInstance followed prefix only="" hasPosition=true>
SELECT @Found = NULL, @Uncaptured = NULL;
SELECT TOP (1) @Found = i.capture_instance, @Uncaptured = lacking.name, @IsComputed = lacking.is_computed
FROM ${prefix}cdc.change_tables AS i
OUTER APPLY (SELECT TOP (1) c.name, c.is_computed
             FROM ${prefix}sys.columns AS c
             WHERE c.object_id = i.source_object_id
               AND c.name IN (${followed.names})
<#if followed.track??>
               AND (c.is_computed = 0 OR c.name IN (${followed.imageNames}))
</#if>
               AND (c.is_computed = 1 OR NOT EXISTS (SELECT 1 FROM ${prefix}cdc.captured_columns AS k
                                                     WHERE k.object_id = i.object_id AND k.column_id = c.column_id))
             ORDER BY c.is_computed DESC, c.name) AS lacking
WHERE i.source_object_id = OBJECT_ID(${literal(prefix + followed.table)})<#if only?has_content> AND i.capture_instance = ${only}</#if>
ORDER BY CASE WHEN lacking.name IS NULL THEN 0 ELSE 1 END,<#if hasPosition>
         CASE WHEN i.start_lsn <= ${prefix}sys.fn_cdc_increment_lsn(@MarkLsn) THEN 0 ELSE 1 END,</#if>
         i.create_date DESC;
</#macro>

<#macro requireInstance x followed variable isBound=false>
<#local about = x.target.table.id + ": ", table = followed.table.plain>
<@findInstance followed x.prefix isBound?then(variable, "")/>
IF @Found IS NULL
<@c.fail errors.SOURCE_NOT_SET_UP about + "CDC is not enabled for " + table + isBound?then(", or its capture instance has been replaced. ", ". ") + source.setUp(x) + isBound?then(" Then run deploy.sql again.", "")/>
IF @Uncaptured IS NOT NULL
BEGIN
    SET @Complaint = REPLACE(CONCAT(${literal(about + "the column ")}, @Uncaptured, ${literal(" of " + table)}, CASE WHEN @IsComputed = 1
        THEN N' is computed, so CDC always gives NULL for it. Write its expression in `from`. '
        ELSE N' is not captured by CDC, so a second capture instance is needed. ' END,
        ${literal(source.setUp(x))}), N'%', N'%%');
    THROW ${errors.SOURCE_NOT_SET_UP}, @Complaint, 1;
END;
SET ${variable} = @Found;
</#macro>

<#--
  One row per key and source transaction, from the row images of a CDC function. It counts the
  images that bring and take away a key, since their order within a transaction is not reliable.
-->
<#macro changes x images prefix=x.prefix>
<#local window = "PARTITION BY i._Lsn, " + x.tracking.imageKey("i")>
SELECT c._Lsn, t.tran_end_time AS _CommitTime,
       CASE WHEN c._Balance < 0 THEN 'D' WHEN c._Balance > 0 OR c._LastSign = 1 THEN 'U' ELSE 'K' END AS _Operation,
       ${x.arrival.namesOf("c")}
FROM (
    SELECT i.*,
           SUM(i._Sign) OVER (${window}) AS _Balance,
           FIRST_VALUE(i._Sign) OVER (${window} ORDER BY i._Order DESC, i._Sign DESC) AS _LastSign,
           ROW_NUMBER() OVER (${window} ORDER BY i._Sign DESC, i._Order DESC) AS _Pick
    FROM (
        SELECT __$start_lsn AS _Lsn, __$seqval AS _Order, CASE WHEN __$operation IN (2, 4) THEN 1 ELSE -1 END AS _Sign,
               ${x.arrival.fromSource.selects}
        FROM ${images} AS ${source.alias(x)}
<#if x.source.where??>
        WHERE (${x.source.where})
</#if>
    ) AS i
) AS c
LEFT JOIN ${prefix}cdc.lsn_time_mapping AS t ON t.start_lsn = c._Lsn
WHERE c._Pick = 1 OR c._Pick <= c._Balance
</#macro>

<#function aboutChanges x>
<#return "The changes of " + x.description + " between two LSNs, both included: one row per key and source\n"
    + "transaction. _Operation is U (the row as committed), D (gone) or K (a row took the key and a\n"
    + "row gave it up, so it exists if it did before). _CommitTime is on the source server's clock.">
</#function>
