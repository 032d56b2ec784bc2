<#-- Context: TableLoad -->

<#-- Makes each stored hash that of its row's columns. -->
<#macro mend load>
UPDATE o
SET ${load.target.rowHash} = h._Hash
FROM ${load.target.name} AS o
CROSS APPLY (SELECT ${load.shape.hash("o")} AS _Hash) AS h
WHERE ${load.hashedRows};
</#macro>
