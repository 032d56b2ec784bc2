<#-- Gives one table its rows back, as they were before the load @First. Context: Journal -->
<#import "/common.ftl" as c>
<#import "/install/ddl.ftl" as ddl>
<#import "/load/envelope.ftl" as envelope>

<#function hasEntries j kind="">
<#return "EXISTS (SELECT 1 FROM " + j.name + " AS j WHERE " + isEntry(kind) + ")">
</#function>

<#function isEntry kind>
<#return "j._ByLoad >= @First" + kind?has_content?then(" AND j._Operation = '" + kind + "'", "")>
</#function>

<#macro joined j kind>
FROM ${j.table.name} AS o INNER JOIN ${j.name} AS j ON ${j.same("o", "j")}
WHERE ${isEntry(kind)}<#rt>
</#macro>

<#-- Adds the rows of the last statement to a count. Those of a work table are not reported. -->
<#macro count table column>
<#if !table.isAuxiliary>
INSERT INTO #Counted (TableName, ${column}) VALUES (${table.name.name.literal}, ROWCOUNT_BIG());
</#if>
</#macro>

<#-- For a table whose foreign keys point at one that loses its new rows first. -->
<#macro release j>
<#local isNew = j.createdBy.of("o") + " >= @First">
UPDATE o SET ${j.unlinked.sets}   -- its foreign keys form a circle
FROM ${j.table.name} AS o
WHERE ${isNew}
   OR EXISTS (SELECT 1 FROM ${j.name} AS j WHERE ${j.same("o", "j")} AND ${isEntry("R")});
</#macro>

<#macro remove j>
<#local table = j.table, t = j.target, isNew = j.createdBy.of("o") + " >= @First">
${comment(table.name.plain)}
<@c.block hasEntries(j)>
<@envelope.planFor j.name + " WHERE _ByLoad >= @First"/>
DELETE j FROM ${j.name} AS j
INNER JOIN (SELECT j._ByLoad, j._Step,
                   ROW_NUMBER() OVER (PARTITION BY ${j.identity("j").values} ORDER BY j._Step) AS _Order,
                   ROW_NUMBER() OVER (PARTITION BY ${j.identity("j").values}, j._Operation ORDER BY j._Step) AS _Pick
            FROM ${j.name} AS j WHERE j._ByLoad >= @First AND j._Operation <> 'L') AS e
    ON e._ByLoad = j._ByLoad AND e._Step = j._Step
WHERE e._Pick > 1 OR e._Order > 1 AND j._Operation = 'C' OR ${j.createdBy.of("j")} >= @First;
<#if !j.released.isEmpty>
UPDATE o SET ${j.released.sets}
<@joined j "R"/>;   -- so that no foreign key holds a new member in place
</#if>
</@c.block>
<#if j.hasSurrogate>
DELETE o FROM ${table.name} AS o
WHERE ${isNew}<#if !table.isAdopted && !t.table.layout.sequence??>
  AND ${t.surrogate.of("o")} > (SELECT COALESCE(MAX(${t.surrogate.of("k")}), 0) FROM ${table.name} AS k
      WHERE ${j.createdBy.of("k")} < @First AND ${t.isNotUnknown("k")})</#if>;
<@count table "Removed"/>
<#else>
<@c.block hasEntries(j, "L")>
DELETE o FROM ${table.name} AS o
WHERE ${isNew}<#if !table.isAdopted>
  AND ${j.leading.of("o")} >= (SELECT TOP (1) ${j.leading.of("j")} FROM ${j.name} AS j
      WHERE ${isEntry("L")} ORDER BY ${j.leading.of("j")})</#if>;
<@count table "Removed"/>
</@c.block>
</#if>
</#macro>

<#macro reinsert j row>
<#local table = j.table, t = j.target>
<#local isGone = isEntry("R") + "\n  AND NOT EXISTS (SELECT 1 FROM " + table.name + " AS o WHERE " + j.same("o", "j") + ")">
<#if j.hasSurrogate && j.hasVersions>
-- Versions that move first step aside, so that no two ever start together or are current together.
UPDATE o SET <#if t.hasCurrentFlag>${t.currentFlag} = 0<#else>${t.validTo} = '0001-01-01'</#if>,
    ${t.validFrom} = DATEADD(microsecond, CAST(j._Step % 2000000000 AS int), CAST('9999-12-31' AS datetime2))
<@joined j "R"/><#nt>
  AND (${t.validFrom.of("o")} <> ${t.validFrom.of("j")} OR ${t.currentness("o")} <> ${t.currentness("j")});
</#if>
IF EXISTS (SELECT 1 FROM ${j.name} AS j WHERE ${isGone})
BEGIN
<@indent>
<@ddl.identityInsert table "on"/>
INSERT INTO ${table.name}
      (${row.names})
SELECT ${row.values}
FROM ${j.name} AS j WHERE ${isGone};
<@ddl.identityInsert table "off"/>
<#if !table.isAuxiliary>
IF (SELECT COUNT(*) FROM sys.columns WHERE object_id = OBJECT_ID(${table.name.literal}) AND is_computed = 0) > ${table.columns?size}
    UPDATE #Undone SET Note = @NotJournaled WHERE TableName = ${t.id};
</#if>
</@indent>
END;
</#macro>

<#macro overwrite j>
<#local table = j.table, t = j.target>
UPDATE o SET ${j.updatable("j").sets}
<@joined j "R"/>;
<@count table "Restored"/>
<#if j.hasVersions>
UPDATE o SET ${t.validTo} = ${t.validTo.of("j")}${t.flagged(1)}, ${t.updatedLoadId} = ${t.updatedLoadId.of("j")}
<@joined j "C"/>;
<@count table "Restored"/>
</#if>
DELETE FROM ${j.name} WHERE _ByLoad >= @First;
</#macro>

<#-- The body is its steps. -->
<#macro restore j>
${comment(j.table.name.plain)}
<@c.block hasEntries(j)><#nested></@c.block>
</#macro>
