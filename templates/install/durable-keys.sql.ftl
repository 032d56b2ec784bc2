<#-- Context: Warehouse -->
<@batch>
-- Rows that were there before their durable keys get them: in an adopted table, or once the model asks for them.
<#list it.numbered as d>
UPDATE o SET ${d.durableKey} = COALESCE(m._Stored, m._First, ${d.surrogate.of("o")})
FROM ${d.name} AS o
LEFT JOIN (SELECT ${d.keyOf("o")}, MIN(${d.durableKey.of("o")}) AS _Stored, MIN(${d.surrogate.of("o")}) AS _First
           FROM ${d.name} AS o WHERE ${d.isNotUnknown("o")} GROUP BY ${d.keyOf("o")}) AS m ON ${d.rowsOf("o", "m")}
WHERE ${d.durableKey.of("o")} IS NULL;
<#if d.table.isAdopted>
IF (SELECT MAX(${d.durableKey}) FROM ${d.name}) > (SELECT MAX(${d.surrogate}) FROM ${d.name})
OR EXISTS (SELECT 1 FROM (SELECT DISTINCT ${d.durableKey.of("o")}, ${d.keyOf("o")} FROM ${d.name} AS o) AS o
           GROUP BY ${d.durableKey.of("o")} HAVING COUNT(*) > 1)
    THROW ${errors.TABLE_MISFIT}, ${message(d.name.plain + " has values of its own in " + d.durableKey.text + ", which two members share or would come to share, since a new member's is its first surrogate key. Name a new column with `names: {durable_key: ...}`.")}, 1;
</#if>
</#list>
<#list it.durableLinks as link>
<#assign d = link.dimension, column = link.durableColumn.name>
UPDATE f SET ${column} = ${d.durableKey.of("d")}
FROM ${link.owner.name} AS f INNER JOIN ${d.name} AS d ON ${d.surrogate.of("d")} = ${link.column.of("f")}
WHERE ${column.of("f")} IS NULL OR ${column.of("f")} <> ${d.durableKey.of("d")};
<#if link.isNullable>
UPDATE ${link.owner.name} SET ${column} = NULL WHERE ${link.column} IS NULL AND ${column} IS NOT NULL;
</#if>
</#list>
</@batch>
