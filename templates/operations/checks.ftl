<#-- The checks of one table. Context: Audit -->
<#import "/common.ftl" as c>
<#import "/load/undated.ftl" as undated>

<#-- Counts the offending rows o, which the body selects from its FROM clause on. -->
<#macro check name sample>
    INSERT INTO #Check (CheckName, Offenders, Sample)
    SELECT ${name}, COUNT_BIG(*), MIN(${sample})
<#nested>
</#macro>

<#macro table a>
<#local t = a.target, sample = a.sample>
<#if t.hasUnknownMember && !t.isExternal>
    INSERT INTO #Check (CheckName, Offenders)
    SELECT N'unknown member exists', CASE WHEN EXISTS (SELECT 1 FROM ${t.name} WHERE ${t.surrogate} = ${t.unknownKey}) THEN 0 ELSE 1 END;

</#if>
<#if a.tiles>
<@check "N'one current row per member'" sample>
    FROM (SELECT ${a.identity} FROM ${t.name} AS o${c.where(a.keyed)}
          GROUP BY ${a.identity} HAVING COUNT(CASE WHEN ${t.isCurrent("o")} THEN 1 END) <> 1) AS o;
</@check>

<@check "N'versions tile time'" sample>
<@spans a t.validFrom/>
<#if a.isOwn>
    WHERE CASE WHEN _From < _To AND (_Ordinal > 1 OR _From = '0001-01-01')
                AND (_Start = _To AND _Last = 0 OR _Start IS NULL AND _To = ${t.endOfTime} AND _Last = 1) THEN 0 ELSE 1 END = 1;
<#else>
    WHERE CASE WHEN _Start = _To AND _Last = 0 OR _Start IS NULL AND _Last = 1 THEN 0 ELSE 1 END = 1;
</#if>
</@check>
<#else>
<@check t.isFact?then("N'one live row per grain'", "N'one current row per member'") sample>
    FROM (SELECT ${a.identity} FROM ${t.name} AS o${c.where(a.live)}
          GROUP BY ${a.identity} HAVING COUNT(*) > 1) AS o;
</@check>
</#if>
<#if a.hasSpans>

<@check t.isRevisioned?then("N'revisions follow each other'", "N'timespans follow each other'") sample>
<@spans a t.isRevisioned?then(t.revision, t.validFrom)/>
    WHERE CASE WHEN _From < _To AND (_Start IS NULL OR _Start >= _To)<#if t.isRevisioned> AND _Version = _Ordinal</#if>
                AND (_Last = 1 AND _To = ${t.endOfTime} OR _Last = 0 AND _To < ${t.endOfTime}) THEN 0 ELSE 1 END = 1;
</@check>
</#if>
<#if t.durableKey?? && !t.isExternal>

<@check "N'one durable key per member'" sample>
    FROM (SELECT ${a.identity} FROM ${t.name} AS o${c.where(a.keyed)} GROUP BY ${a.identity}
          HAVING COUNT(${t.durableKey.of("o")}) < COUNT(*) OR MIN(${t.durableKey.of("o")}) < MAX(${t.durableKey.of("o")})) AS o;
</@check>
</#if>
<#list a.links as link>
<#local d = link.dimension>
<#if link.durableColumn??>

<@check literal(link.durableColumn.name.text + " is its member's") sample>
    FROM ${t.name} AS o
    INNER JOIN ${d.name} AS d ON ${d.surrogate.of("d")} = ${link.column.of("o")}
    WHERE ${link.durableColumn.name.of("o")} IS NULL OR ${link.durableColumn.name.of("o")} <> ${d.durableKey.of("d")};
</@check>
</#if>

<@check literal(link.column.text + " exists") sample>
    FROM ${t.name} AS o
   ${c.where(a.resolved + [link.isNullable?then(link.column.of("o") + " IS NOT NULL", ""), "NOT EXISTS (SELECT 1 FROM ${d.name} AS d WHERE ${d.surrogate.of('d')} = ${link.column.of('o')})"])};
</@check>
</#list>
<#if a.disagrees?? || a.hash?? || a.timedLinks?has_content>

    IF @IsFilling = 1 RETURN;
</#if>
<#if a.disagrees??>

<@check "N'overwritten columns agree across versions'" sample>
    FROM ${t.name} AS o
    INNER JOIN ${t.name} AS c ON ${t.currentOf("c", "o")}
    WHERE ${t.isNotUnknown("o")} AND
    ${a.disagrees} = 1;
</@check>
</#if>
<#if a.hash??>

<@check "N'row hash is right'" sample>
    FROM ${t.name} AS o
    WHERE <#list a.hashed as condition>${condition} AND </#list>COALESCE(${t.rowHash.of("o")}, 0x00) <>
        ${a.hash};
</@check>
</#if>
<#list a.timedLinks as link>
<#local d = link.dimension>

<@check literal(link.column.text + " is the version of its time") sample>
    FROM ${t.name} AS o
    INNER JOIN ${d.name} AS d ON ${d.surrogate.of("d")} = ${link.column.of("o")} AND ${d.isNotUnknown("d")}
    WHERE <#list a.resolved as condition>${condition} AND </#list>CASE WHEN
        ${link.isValid("d", "o")} THEN 0 ELSE 1 END = 1<@undated.passOver link "o"/>;
</@check>
</#list>
</#macro>

<#-- Each row with its place in its key's history, and the start of the row after it. -->
<#macro spans a order>
<#local t = a.target, window = "OVER (PARTITION BY ${t.keyOf('o')} ORDER BY ${order.of('o')})">
    FROM (SELECT ${t.keyOf("o")}, ${t.validFrom.of("o")} AS _From, ${t.validTo.of("o")} AS _To, ${t.currentness("o")} AS _Last,<#if t.isRevisioned> ${t.revision.of("o")} AS _Version,</#if>
                 ROW_NUMBER() ${window} AS _Ordinal,
                 LEAD(${t.validFrom.of("o")}) ${window} AS _Start
          FROM ${t.name} AS o${c.where(a.keyed)}) AS o
</#macro>
