<#-- What the feeds share. Context: Extract -->
<#import "/load/landing.ftl" as landing>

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

<#macro from x>
FROM ${relation(x)}
<#if x.source.where??>
WHERE (${x.source.where})
</#if>
</#macro>

<#--
  Runs statements in the source's database. They see the feed's variables.
    spliced   they hold names that are known only at run time
    lands     they read rows. Only those may run in a batch apart, which returns no variables
-->
<#macro inDatabase x spliced=false lands=false>
<#local isElsewhere = x.database?? && !x.isDirect && !x.isApart>
<#if x.isApart && lands>
-- The source is read in a batch of its own, after which the connection is back in this database.
SET @Sql = ${dialect.startApart(x)}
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
EXEC <#if isElsewhere && dialect.hasQualifiedExecute>${x.database}.sys.</#if>sp_executesql @Sql<#if x.isIncremental>,
    N'@IsFull bit, @Resync bit<#list x.variables as v>, @${v.name} ${v.type} OUTPUT</#list>',
    @IsFull, @Resync<#list x.variables as v>, @${v.name} OUTPUT</#list></#if>;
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
<#macro land x fields="" envelope={} spliced=false filter="" recompiles=false>
<@inDatabase x spliced true>
<@withQuery x/>
<@landing.land x.arrival, fields?has_content?then(fields, x.arrival.fromSource), envelope, !x.isRemote, filter, recompiles>
<#nested>
</@landing.land>
</@inDatabase>
</#macro>

<#-- Lands the rows that the source holds now. In a feed of changes they come after every change. -->
<#macro landAll x filter="">
<@land x=x filter=filter envelope=x.arrival.isOrdered?then({"_Sequence": present}, {})><@from x/></@land>
</#macro>

<#--
  Lands the rows that meet a condition, or all rows of their parents. A row that has left the
  source's `where` lands as a delete.
-->
<#macro landSince x condition envelope={}>
<#local where = x.source.where!"">
<#if where?has_content>
<#local envelope += {"_Operation": "CASE WHEN (" + where + ") THEN 'U' ELSE 'D' END"}>
</#if>
<#local inside = x.readsLeavers?then("@IsFull = 0 OR @Resync = 1", "@IsFull = 0") + " OR (" + where + ")">
<#local parent = x.parentOf("line")>
<@land x=x envelope=envelope recompiles=true>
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
WHERE ${inside}
</#if>
<#else>
FROM ${relation(x)}
WHERE ${condition}
<#if where?has_content>
  AND (${inside})
</#if>
</#if>
</@land>
</#macro>

<#--
  Lands the rows whose keys a feed names, as they are now. A key that has no row is a delete.
  The body is a followed table's changed rows, under the name `changed`.
-->
<#macro landChangedKeys x spliced=false>
<#local key = x.readKey, keyNames = key?map(column -> "_Key" + (key?seq_index_of(column) + 1))?join(", ")>
<@land x=x fields=x.fromChangedKeys spliced=spliced
       envelope={"_Operation": "CASE WHEN " + key[0].of(alias(x)) + " IS NULL THEN 'D' ELSE 'U' END"}>
FROM (
<#list x.followed as followed>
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
    ON <#list key as column>${column.of(alias(x))} = changed._Key${column?counter}<#sep> AND </#list><#if x.source.where??> AND (${x.source.where})</#if>
</@land>
</#macro>

<#function lost x cause>
<#return message(x.target.table.id + ": " + cause + ". Run with --resync.")>
</#function>

<#macro resync x cause>THROW 50005, ${lost(x, cause)}, 1;</#macro>

<#function setUp x>
<#return "A DBA can run " + sourceScript(x.systemName) + " on the source.">
</#function>
