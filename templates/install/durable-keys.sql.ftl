<#-- Context: Warehouse -->
<@batch>
-- Rows that were there before their durable keys get them: in an adopted table, or once the model asks for them.
<#list it.numbered as d>
UPDATE o SET ${d.durableKey} = COALESCE(m._Stored, m._First, ${d.surrogate.of("o")})
FROM ${d.name} AS o
LEFT JOIN (SELECT ${d.keyOf("o")}, MIN(${d.durableKey.of("o")}) AS _Stored, MIN(${d.surrogate.of("o")}) AS _First
           FROM ${d.name} AS o WHERE ${d.isNotUnknown("o")} GROUP BY ${d.keyOf("o")}) AS m ON ${d.rowsOf("o", "m")}
WHERE ${d.durableKey.of("o")} IS NULL;
</#list>
<#list it.durableLinks as link>
<#assign d = link.dimension, column = link.durableColumn.name>
UPDATE f SET ${column} = ${d.durableKey.of("d")}
FROM ${link.owner.name} AS f INNER JOIN ${d.name} AS d ON ${d.surrogate.of("d")} = ${link.column.of("f")}
WHERE ${column.of("f")} IS NULL OR ${column.of("f")} <> ${d.durableKey.of("d")};
</#list>
</@batch>
