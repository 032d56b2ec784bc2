<#-- The model's checks. Context: TableLoad, and its Checks -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

<#macro createTotals name k>
CREATE TABLE ${name} (${k.allTotals?map(each -> each.name + " " + each.type + " NULL")?join(",\n")});
</#macro>

<#-- The totals of the source's rows, as the table would hold them. The body is those rows. -->
<#macro addUp load into>
<#local k = load.checks, t = load.target>
INSERT INTO ${into}
SELECT ${k.allTotals?map(each -> each.total)?join(",\n")}
<#if t.table.isAggregated>
FROM (SELECT ${k.grouped.selects}
      FROM (<@inline><#nested></@inline>) AS r
      GROUP BY ${t.keyOf("r")}) AS o;
<#elseif t.table.isEffectiveDated>
FROM (SELECT r.*, ROW_NUMBER() OVER (PARTITION BY ${t.keyOf("r")} ORDER BY r.[_Effective] DESC) AS _Pick
      FROM (<@inline><#nested></@inline>) AS r
      WHERE r.[_Effective] <= (SELECT Clock FROM ${into?replace("#SourceTotals", "#Clock")})) AS o
WHERE o._Pick = 1;
<#else>
FROM (<@inline><#nested></@inline>) AS o;
</#if>
</#macro>

<#-- What the checks must know from before the load writes. -->
<#macro prepare load>
<#local k = load.checks, t = load.target, x = load.extract>
<#if k.countsLiveRows>
DECLARE @WasLive bigint = (SELECT COUNT_BIG(*) FROM ${t.name} AS o${c.where(t.isLive("o"))});
</#if>
<#if k.reconciles>
-- The source's totals, to reconcile the table with.
<@createTotals "#SourceTotals" k/>
<#if t.table.isEffectiveDated>
SELECT @At AS Clock INTO #Clock;
</#if>
<#if x.isRemote>
<@addUp load "#SourceTotals">SELECT * FROM #Landed AS n${c.where([load.screen.isThere("n")])}</@addUp>
<#else>
<@source.inDatabase x false true>
<@source.withQuery x/>
<@addUp load x.isDirect?then("#SourceTotals", dialect.fromElsewhere("#SourceTotals"))>
SELECT ${k.read.selects}
FROM ${source.relation(x)}${c.where([source.filter(x)])}
</@addUp>
</@source.inDatabase>
</#if>
</#if>
</#macro>

<#macro maxchanged load rule>
<#local t = load.target>
SET @Found = @WasLive - (SELECT COUNT_BIG(*) FROM ${t.name} AS o
                         WHERE ${c.all(t.isLive("o") + ["COALESCE(" + t.updatedLoadId.of("o") + ", 0) <> @LoadId"])});
IF ${load.checks.exceeds(rule)}
    SET @Detail = CONCAT(@Found, N' of ', @WasLive, N' live rows changed, and the limit is ${rule.toString}');
</#macro>

<#macro never load rule>
SELECT @Found = COUNT_BIG(*), @Detail = MIN(w._Key1)
FROM (SELECT ${load.checks.keyText} AS _Key1
      FROM ${load.target.name} AS o
      WHERE ${c.all(load.checks.isWritten(rule))}
        AND (${rule.condition})) AS w;
IF @Found > 0 SET @Detail = CONCAT(@Found, N' row(s) meet its condition, such as key ', LEFT(@Detail, 300));
</#macro>

<#macro reconcile load rule>
<#local totals = load.checks.totals(rule), t = load.target>
SELECT @Detail = CASE
<#list totals as each>
    WHEN ${each.differs}
        THEN CONCAT(${literal(each.label + " is ")}, t.${each.name}, N' in the table, and ', s.${each.name}, N' in the source')
</#list>
    END
FROM (SELECT ${totals?map(each -> each.total + " AS " + each.name)?join(",\n")}
      FROM ${t.name} AS o${c.where(t.isLive("o"))}) AS t
CROSS JOIN #SourceTotals AS s;
</#macro>

<#macro query load rule>
<#if rule.select.commonTables??>
WITH ${rule.select.commonTables}
</#if>
SELECT @Detail = N'its query returns a row'
WHERE EXISTS (
    ${rule.select.body}
);
</#macro>

<#macro run load>
<#list load.checks.all>
CREATE TABLE #Checked (CheckName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL, OnlyWarns bit NOT NULL,
                       Detail nvarchar(1000) COLLATE DATABASE_DEFAULT NULL);
DECLARE @Found bigint, @Detail nvarchar(1000);   -- @Detail says why a check failed
<#items as check>

${comment(check.name)}
<#if !check?is_first>
SET @Detail = NULL;
</#if>
<#local make = .namespace[load.checks.macro(check)]>
<@make load check.rule/>
INSERT INTO #Checked (CheckName, OnlyWarns, Detail) VALUES (${literal(check.name)}, ${check.onlyWarns?then(1, 0)}, @Detail);
</#items>

EXEC ${etl}.[JudgeChecks] @LoadId, @TableName;
</#list>
</#macro>
