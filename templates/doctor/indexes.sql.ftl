<#-- Context: Extract. Each column that the feed seeks on: schema, table, column, and whether it leads an index. -->
<#assign followed = (it.source.changeColumn.asColumn)!"">
<@batch>
<#if it.source.table??>
SELECT s.name, t.name, c.name,
       CASE WHEN EXISTS (SELECT 1 FROM sys.indexes AS i
                         INNER JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
                         WHERE i.object_id = t.object_id AND k.column_id = c.column_id AND k.key_ordinal = 1
                           AND i.has_filter = 0 AND i.is_disabled = 0) THEN 1 ELSE 0 END
FROM sys.tables AS t
INNER JOIN sys.schemas AS s ON s.schema_id = t.schema_id
INNER JOIN sys.columns AS c ON c.object_id = t.object_id
<#if followed?has_content>
WHERE t.object_id = OBJECT_ID(${it.source.table.literal}) AND c.name = ${followed.literal};
<#else>
-- Current rows are sought by their start, and past ones by their end.
INNER JOIN sys.tables AS v ON v.object_id = OBJECT_ID(${it.source.table.literal})
INNER JOIN sys.columns AS p ON p.object_id = v.object_id AND p.name = c.name
WHERE t.object_id = v.object_id AND p.generated_always_type = 1
   OR t.object_id = v.history_table_id AND p.generated_always_type = 2;
</#if>
<#else>
SET NOCOUNT ON;
</#if>
</@batch>
