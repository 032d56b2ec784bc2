<#-- Asks a source what a table reads from it, and reads no row. Context: Inspection -->
<#import "/load/feed/source.ftl" as source>

<#--
  A row for each value, by its ordinal, and one for each column of each unique index.
  Size is a length (-1 for max), a decimal's precision (NULL if unknown), the digits of a second, or else 0.
-->
<#macro create>
CREATE TABLE #Described (
    Ordinal int NULL, TypeName nvarchar(128) COLLATE DATABASE_DEFAULT NULL, Size int NULL, Scale int NULL,
    IsNullable bit NULL, CollationName nvarchar(128) COLLATE DATABASE_DEFAULT NULL,
    IndexId int NULL, ColumnName nvarchar(128) COLLATE DATABASE_DEFAULT NULL);
</#macro>

<#macro values read before>
<#list read as value>
${value} AS _${before + value?counter}${value?has_next?then(",", "")}
</#list>
</#macro>

<#macro onSqlServer i into isWhole>
<#local x = i.extract>
<#list i.probes as probe>
<@source.withQuery x/>
SELECT TOP (0)
<@indent by=7><@values probe.values probe.before/></@indent>
INTO ${probe.table}
FROM ${source.relation(x)};

INSERT INTO ${into} (Ordinal, TypeName, Size, Scale, IsNullable, CollationName)
SELECT c.column_id<#if probe.before gt 0> + ${probe.before}</#if>,
       CASE t.name WHEN N'numeric' THEN N'decimal' WHEN N'timestamp' THEN N'rowversion' ELSE t.name END,
       CASE WHEN t.name IN (N'decimal', N'numeric') THEN c.precision
            WHEN t.name IN (N'time', N'datetime2', N'datetimeoffset') THEN c.scale
            WHEN t.name IN (N'nchar', N'nvarchar') AND c.max_length > 0 THEN c.max_length / 2
            WHEN t.name IN (N'char', N'varchar', N'nvarchar', N'binary', N'varbinary') THEN c.max_length
            ELSE 0 END,
       CASE WHEN t.name IN (N'decimal', N'numeric') THEN c.scale ELSE 0 END, c.is_nullable, c.collation_name
FROM tempdb.sys.columns AS c
CROSS APPLY (SELECT TYPE_NAME(CASE c.system_type_id WHEN 240 THEN c.user_type_id ELSE c.system_type_id END)
                    AS name) AS t
WHERE c.object_id = OBJECT_ID(N'tempdb..${probe.table}');
DROP TABLE ${probe.table};
</#list>
<#if x.source.table?? && (isWhole || i.asksForIndexes)>
INSERT INTO ${into} (IndexId, ColumnName)
SELECT i.index_id, c.name
FROM ${x.prefix}sys.indexes AS i
INNER JOIN ${x.prefix}sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
INNER JOIN ${x.prefix}sys.columns AS c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE i.object_id = OBJECT_ID(${literal(source.name(x))}, N'U') AND k.key_ordinal > 0
  AND i.is_unique = 1 AND i.has_filter = 0 AND i.is_disabled = 0 AND i.is_hypothetical = 0;
</#if>
</#macro>

<#--
  Babelfish's catalog shows no temporary table, and no index's filter. PostgreSQL gives the type of any
  value, and the size and nullability of a table's column.
-->
<#macro onBabelfish i into isWhole>
<#local x = i.extract>
DECLARE @Collation nvarchar(128) = ${babelfish.defaultCollation};
DECLARE @Object int<#if x.source.table??> = OBJECT_ID(${x.source.table.literal})</#if>;
<#if i.values?has_content>
<@source.withQuery x/>
INSERT INTO ${into} (Ordinal, TypeName, Size, Scale, IsNullable, CollationName)
SELECT c.ordinal,
       CASE WHEN c.name = N'numeric' THEN N'decimal' WHEN c.name = N'timestamp' THEN N'rowversion'
            WHEN c.name IN (N'char', N'binary') AND c.size < 0 THEN CONCAT(N'var', c.name)
            WHEN c.name = N'sysname' OR c.name = N'nchar' AND c.size < 0 THEN N'nvarchar' ELSE c.name END,
       CASE WHEN c.name IN (N'decimal', N'numeric') THEN CASE WHEN c.size > 0 THEN (c.size - 4) / 65536 END
            WHEN c.name IN (N'time', N'datetime2', N'datetimeoffset')
                THEN CASE WHEN c.size BETWEEN 0 AND 5 THEN c.size ELSE 7 END
            WHEN c.name IN (N'char', N'varchar', N'nchar', N'nvarchar', N'sysname', N'binary', N'varbinary')
                THEN CASE WHEN c.size > 4 THEN c.size - 4 ELSE -1 END
            ELSE 0 END,
       CASE WHEN c.name NOT IN (N'decimal', N'numeric') THEN 0 WHEN c.size > 0 THEN (c.size - 4) % 65536 END,
       c.is_nullable,
       CASE WHEN c.typcollation = 0 THEN NULL
            WHEN c.sorts IN (N'"default"', CAST(pg_collation_for(CAST(NULL AS varchar(1))) AS nvarchar(128)))
                THEN @Collation
            ELSE c.sorts END
FROM (SELECT v.ordinal, t.typcollation, 1 - COALESCE(CAST(a.attnotnull AS int), 0) AS is_nullable,
             CASE WHEN a.atttypmod >= 0 THEN a.atttypmod ELSE t.typtypmod END AS size,
             CAST(COALESCE(sys.translate_pg_type_to_tsql(t.oid), sys.translate_pg_type_to_tsql(t.typbasetype),
                           CAST(t.typname AS text)) AS nvarchar(128)) COLLATE DATABASE_DEFAULT AS name,
             CAST(v.sorts AS nvarchar(128)) COLLATE DATABASE_DEFAULT AS sorts
      FROM (SELECT 1 AS one) AS one
      LEFT JOIN (SELECT TOP (0)
<@indent by=24><@values i.values 0/></@indent>
                 FROM ${source.relation(x)}) AS p ON 1 = 1
      CROSS APPLY (VALUES
<#list i.columnNames as name>
          (${name?counter}, ${name}, pg_typeof(p._${name?counter}), pg_collation_for(pg_catalog.concat(p._${name?counter})))${name?has_next?then(",", "")}
</#list>
      ) AS v (ordinal, name, type_id, sorts)
      INNER JOIN pg_catalog.pg_type AS t ON t.oid = CAST(v.type_id AS oid)
      LEFT JOIN pg_catalog.pg_attribute AS a
          ON a.attrelid = CAST(@Object AS oid) AND a.attnum > 0
         AND CAST(a.attname AS nvarchar(128)) COLLATE DATABASE_DEFAULT = v.name) AS c;
</#if>
<#if x.source.table?? && (isWhole || i.asksForIndexes)>
INSERT INTO ${into} (IndexId, ColumnName)
SELECT CAST(i.indexrelid AS int), CAST(a.attname AS nvarchar(128))
FROM pg_catalog.pg_index AS i
INNER JOIN pg_catalog.pg_attribute AS k ON k.attrelid = i.indexrelid AND k.attnum <= i.indnkeyatts
INNER JOIN pg_catalog.pg_attribute AS a
    ON a.attrelid = i.indrelid
   AND a.attnum = CAST(pg_catalog.split_part(CAST(i.indkey AS text) COLLATE Latin1_General_BIN2, ' ', k.attnum) AS int)
WHERE i.indrelid = CAST(@Object AS oid) AND i.indpred IS NULL AND i.indexprs IS NULL
  AND CAST(i.indisunique AS int) = 1 AND CAST(i.indisvalid AS int) = 1;
</#if>
</#macro>

<#macro ask i into isWhole>
<#if i.extract.isRemote>
IF SERVERPROPERTY('Babelfish') IS NULL
    EXEC (<@quoted><@onSqlServer i into isWhole/></@quoted>);
ELSE
    EXEC (<@quoted><@onBabelfish i into isWhole/></@quoted>);
<#elseif dialect.hasPostgresCatalog>
<@onBabelfish i into isWhole/>
<#else>
<@onSqlServer i into isWhole/>
</#if>
</#macro>

<#-- Fills #Described. Unless isWhole, it may leave out what the check does not look at. -->
<#macro fill i isWhole=false>
<#local x = i.extract>
-- An empty result has the type of each value that is read.
<#if x.isRemote || x.isDirect>
<@ask i "#Described" isWhole/>
<#else>
DECLARE @Sql nvarchar(max) = <@quoted max=true>
<#if x.isApart && x.database??>
    USE ${x.database};
</#if>
<@indent><@ask i dialect.fromElsewhere("#Described") isWhole/></@indent>
</@quoted>;
<#if x.isApart>
EXEC (@Sql);
<#else>
EXEC ${x.prefix}sys.sp_executesql @Sql;
</#if>
</#if>
</#macro>

<#-- A batch whose result is the description. -->
<#macro select i isWhole=false>
SET NOCOUNT ON;
<@create/>

<@fill i isWhole/>

SELECT Ordinal, TypeName, Size, Scale, IsNullable, CollationName, IndexId, ColumnName FROM #Described;
</#macro>
