<#-- What the feeds share. Context: Extract -->
<#import "/common.ftl" as c>
<#import "/load/land.ftl" as landing>
<#import "/load/resolve.ftl" as resolve>

<#-- The _Sequence of a row that a full read found. -->
<#assign present = "2147483647">

<#function name x table=x.source.table>
<#return x.prefix + table>
</#function>

<#function objectId x table=x.source.table>
<#return "OBJECT_ID(" + literal(x.prefix + table) + ")">
</#function>

<#-- The source's rows, and the name by which expressions may qualify their columns. -->
<#function relation x>
<#return x.source.table???then(name(x), "_Query")>
</#function>

<#function alias x>
<#return x.source.table???then(x.source.table.name + "", "_Query")>
</#function>

<#--
  Runs statements in the source's database. They see the feed's variables.
    spliced   they hold names that are known only at run time
    lands     they read rows. Only those may run in a batch apart, which returns no variables
-->
<#macro inDatabase x spliced=false lands=false>
<#local isElsewhere = x.database?? && !x.isDirect && !x.isApart>
<#if x.isApart && lands>
-- The source is read in a batch of its own, after which the connection is back in this database.
SET @Sql = ${x.startApart}
    + <@quoted max=true>
<@indent><#nested></@indent>
</@quoted>;
EXEC (@Sql);
<#elseif isElsewhere || spliced>
SET @Sql = <@quoted max=true>
<#if isElsewhere && !dialect.hasQualifiedExecute>
    USE ${x.database};
</#if>
<@indent><#nested></@indent>
</@quoted>;
EXEC <#if isElsewhere && dialect.hasQualifiedExecute>${x.database}.sys.</#if>sp_executesql @Sql<#if x.shared?has_content>,
    @Parameters,
    <#list x.shared as v>@${v.name} OUTPUT<#sep>, </#list></#if>;
<#else>
<#nested>
</#if>
</#macro>

<#macro withQuery x>
<#local query = x.source.query!"">
<#if query?has_content>
WITH <#if query.commonTables??>${query.commonTables},
</#if>_Query AS (
    ${query.body}
)
</#if>
</#macro>

<#-- Lands the rows of a SELECT over the source, of which the body is the FROM clause onwards. -->
<#macro land x read=x.arrival.fromSource envelope={} spliced=false recompiles=false>
<@inDatabase x spliced true>
<#if !x.isRemote><@landing.legend x.arrival/></#if>
<@end>
<@withQuery x/>
<#if x.screen.resolvesWhileLanding>
<@resolve.whileLanding x; leaves><@landing.select x.arrival read envelope leaves><#nested></@landing.select></@resolve.whileLanding>
<#else>
<#if !x.isRemote><@landing.insertInto x.arrival/></#if>
<@landing.select x.arrival read envelope><#nested></@landing.select>
</#if>
<#if recompiles || x.arrival.guesses || x.secondRead??>
OPTION (RECOMPILE)
</#if>
</@end>
</@inDatabase>
</#macro>

<#function filter x>
<#return x.source.where???then("(" + x.source.where + ")", "")>
</#function>

<#function isOutside x>
<#return "CASE WHEN " + filter(x) + " THEN 1 ELSE 0 END = 0">
</#function>

<#--
  Lands the rows that the source holds now. In a feed of changes they come after every change.
  The resync of a migration deletes no absent row, so it lands those outside `where` as deletes.
-->
<#macro landAll x>
<#local asked = x.secondRead???then("(@Pass = 1 OR " + x.secondRead.mayBeDoubted + ")", "")>
<#local where = filter(x), envelope = x.arrival.isOrdered?then({"_Sequence": present}, {})>
<#if where?has_content && x.isIncremental && !x.feed.repeatsStates>
<#local envelope += {"_Operation": "CASE WHEN " + where + " THEN 'U' ELSE 'D' END"}>
<#local where = "(" + where + " OR @Scheduled = 1" + x.secondRead???then(" AND @Pass = 1", "") + ")">
</#if>
<@land x=x envelope=envelope recompiles=envelope["_Operation"]??>
FROM ${relation(x)}
<#if where?has_content || asked?has_content>
${c.where([where, asked])?trim}
</#if>
</@land>
</#macro>

<#-- The same on a full read and on a second one, for a feed that otherwise reads changes. -->
<#macro landAllIf x condition>
<#local conditions = [condition, x.secondRead???then("@Pass = 2", "")]?filter(each -> each?has_content)>
<#if conditions?has_content>
<@c.block conditions?join(" OR ")><@landAll x/></@c.block>
</#if>
</#macro>

<#--
  Lands the rows that meet a condition, or all rows of their parents. A row that has left the
  source's `where` lands as a delete.
-->
<#macro landSince x since>
<#local where = filter(x), parent = x.parentOf("line"), condition = since>
<#local readsOutside = "(@IsFull = 0 OR @Scheduled = 1" + x.readsLeavers?then(" OR @Resync = 1)", ")")>
<#if x.secondRead??>
<#local condition = "(@Pass = 1 AND " + since + "\n OR @Pass = 2 AND " + x.secondRead.mayBeDoubted + ")">
<#local readsOutside = "@Pass = 1 AND " + readsOutside>
</#if>
<@land x=x recompiles=true envelope=where?has_content?then({"_Operation": "CASE WHEN " + where + " THEN 'U' ELSE 'D' END"}, {})>
<#if parent?has_content>
FROM (SELECT * FROM ${relation(x)} AS line
      WHERE EXISTS (SELECT 1
                    FROM (SELECT <#list x.parentOf(alias(x)) as part>${part} AS _Key${part?counter}<#sep>, </#list>
                          FROM ${relation(x)} WHERE ${condition}) AS touched
                    WHERE <#list parent as part>touched._Key${part?counter} = ${part}<#sep>
                      AND </#list>)
      UNION ALL
      SELECT * FROM ${relation(x)}
      WHERE (<#list x.parentOf(alias(x)) as part>${part} IS NULL<#sep> OR </#list>) AND ${condition}) AS ${alias(x)}
<#if where?has_content>
WHERE ${readsOutside} OR ${where}
</#if>
<#else>
FROM ${relation(x)}
WHERE ${condition}
<#if where?has_content>
  AND (${readsOutside} OR ${where})
</#if>
</#if>
</@land>
</#macro>

<#--
  Lands the rows whose keys a feed names, as they are now. A key that has no row is a delete.
  The body is a followed table's changed rows, under the name `changed`.
-->
<#macro landChangedKeys x spliced=false>
<#local key = x.tracking.readKey, keyNames = key?map(column -> "_Key" + (key?seq_index_of(column) + 1))?join(", ")>
<@land x=x read=x.tracking.fromChangedKeys spliced=spliced
       envelope={"_Operation": "CASE WHEN " + key[0].of(alias(x)) + " IS NULL THEN 'D' ELSE 'U' END"}>
FROM (
<#list x.tracking.followed as followed>
<#local keys = (followed.track.keys)!"">
<#if keys?has_content>
    SELECT DISTINCT k.*
    FROM <#nested followed>
    CROSS APPLY (${keys}) AS k (${keyNames})
<#else>
    SELECT DISTINCT <#list (followed.track.columns)!key as column>${column.of("changed")} AS _Key${column?counter}<#sep>, </#list>
    FROM <#nested followed><#nt>
</#if>
<#sep>
    UNION
</#list>
) AS changed
LEFT JOIN ${relation(x)}
    ON <#list key as column>${column.of(alias(x))} = changed._Key${column?counter}<#sep> AND </#list><#if x.source.where??> AND (${filter(x)} OR @IsFull = 1)</#if>
-- If a full read follows, it brings all but the deleted.
WHERE @IsFull = 0 OR ${key[0].of(alias(x))} IS NULL
</@land>
</#macro>

<#macro findRepeats x>
-- Unless an index keeps the key unique, deleting one row need not delete its key.
SET @KeyMayRepeat = CASE WHEN EXISTS (
    SELECT 1 FROM ${x.prefix}sys.indexes AS i
    WHERE i.object_id = ${objectId(x)} AND i.is_unique = 1 AND i.has_filter = 0
      AND NOT EXISTS (SELECT 1 FROM ${x.prefix}sys.index_columns AS k
                      INNER JOIN ${x.prefix}sys.columns AS c ON c.object_id = k.object_id AND c.column_id = k.column_id
                      WHERE k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
                        AND c.name NOT IN (${x.rowKey.plainColumns}))) THEN 0 ELSE 1 END;
</#macro>

<#function lost x cause>
<#return x.target.table.id + ": " + cause + ". Run with --resync.">
</#function>

<#macro resyncIf x condition cause>
<@c.failIf condition errors.POSITION_LOST lost(x, cause)/>
</#macro>

<#function setUp x>
<#return "A DBA can run " + sourceScript(x.systemName) + " on the source.">
</#function>
