-- How text and bytes compare. "bitsql" is mirek/bitsql and "simulator" is RyanLamansky/sql-server-simulator.
CREATE TABLE town (id int, loose nvarchar(9) COLLATE Latin1_General_CI_AS, strict nvarchar(9) COLLATE Latin1_General_CS_AS, narrow varchar(9), other varchar(9) COLLATE Latin1_General_CS_AS); INSERT town VALUES (1, N'Oslo', N'OSLO', 'Gießen', 'Gießen')
-- bitsql: harness/corpus/captured/collation-precedence.cases.json. An explicit collation stays explicit.
WITH c AS (SELECT loose COLLATE DATABASE_DEFAULT AS n FROM town) SELECT 1 FROM c WHERE n = N'x' COLLATE Latin1_General_BIN2
=> error 468
WITH c AS (SELECT loose COLLATE DATABASE_DEFAULT AS n, 1 AS i FROM town UNION ALL SELECT n COLLATE DATABASE_DEFAULT, i + 1 FROM c WHERE i < 2) SELECT 1 FROM c WHERE n = N'x' COLLATE Latin1_General_BIN2
=> error 468
SELECT 1 FROM town OUTER APPLY (SELECT loose COLLATE DATABASE_DEFAULT AS n) AS a WHERE n = N'x' COLLATE Latin1_General_BIN2
=> error 468
SELECT 1 FROM town CROSS APPLY (VALUES (loose COLLATE DATABASE_DEFAULT), (N'y')) AS a(n) WHERE n = N'x' COLLATE Latin1_General_BIN2
=> error 468
SELECT 1 FROM (SELECT loose AS n FROM town UNION SELECT N'y' COLLATE DATABASE_DEFAULT) AS u WHERE n = N'x' COLLATE Latin1_General_BIN2
=> error 468
SELECT 1 FROM town WHERE IIF(id = 1, loose COLLATE DATABASE_DEFAULT, strict) + N'!' = N'x' COLLATE Latin1_General_BIN2
=> error 468
SELECT 1 FROM town WHERE loose COLLATE Latin1_General_BIN2 IN (SELECT MAX(strict COLLATE DATABASE_DEFAULT) FROM town)
=> error 468
SELECT 1 FROM town WHERE loose COLLATE Latin1_General_BIN2 = (SELECT CAST(strict COLLATE DATABASE_DEFAULT AS nvarchar(5)) FROM town)
=> error 468
SELECT IIF((loose COLLATE Latin1_General_BIN2) COLLATE Latin1_General_CI_AS = strict, 1, 0), IIF(n = strict, 1, 0) FROM town, (SELECT N'oslo' AS n) AS d
=> 1|0
SELECT IIF(n COLLATE Latin1_General_BIN2 = N'oslo', 1, 0), IIF(n = N'oslo', 1, 0) FROM (SELECT loose COLLATE DATABASE_DEFAULT AS n FROM town) AS d
=> 0|1
-- bitsql: harness/corpus/collation/deferred-conflicts.sql. A conflict travels until something needs a collation.
SELECT strict + loose FROM town
=> error 451
SELECT strict FROM town UNION ALL SELECT loose FROM town
=> error 451
SELECT strict FROM town UNION SELECT loose FROM town
=> error 468
SELECT 1 FROM town WHERE COALESCE(strict, loose) = N'x'
=> error 4191
SELECT LEN(strict + loose) FROM town
=> error 4191
SELECT LOWER(n) FROM (SELECT CONCAT(strict, loose) AS n FROM town) AS d
=> error 4191
SELECT MIN(strict + loose) FROM town
=> error 4191
DECLARE @t TABLE (n nvarchar(20)); INSERT @t SELECT strict + loose FROM town; SELECT n FROM @t; SELECT n COLLATE DATABASE_DEFAULT FROM (SELECT loose + strict AS n FROM town) AS d
=> OSLOOslo; OsloOSLO
-- simulator: docs/claude/collations.md
SELECT 1 FROM town WHERE narrow + other = 'x' COLLATE Latin1_General_BIN2
=> error 457
SELECT COUNT(DISTINCT strict + loose) FROM town
=> error 446
SELECT CAST(strict + loose AS varchar(20)) FROM town
=> error 446
SELECT strict + loose FROM town UNION SELECT N'x'
=> error 5335
SELECT id FROM town ORDER BY strict + loose
=> error 451
SELECT strict + loose AS n INTO #none FROM town
=> error 451
SELECT loose COLLATE Latin1_General_BIN2 COLLATE Latin1_General_CI_AS FROM town
=> error 156
SELECT loose COLLATE Latin1_General_BIN2 AS n INTO #copy FROM town; SELECT COUNT(*) FROM #copy WHERE n = N'oslo' COLLATE Latin1_General_CI_AS
=> 1
SELECT IIF(N'Ærø' = N'aerØ', 1, 0), IIF(N'cœur' COLLATE Latin1_General_CS_AS = N'coeur', 1, 0), IIF(N'Ｏslo' = N'oslo', 1, 0), IIF(N'カ' = N'か', 1, 0), IIF(N'ЙΣŁ' = N'йςł', 1, 0), IIF(N'й' = N'и', 1, 0)
=> 1|1|1|1|1|0
-- Microsoft's "Collation precedence": the column of a view is implicit, whatever its query says.
CREATE VIEW exact AS SELECT loose COLLATE Latin1_General_BIN2 AS n FROM town
SELECT COUNT(*) FROM exact WHERE n = N'oslo' COLLATE Latin1_General_CI_AS
=> 1
SELECT 1 FROM exact, town WHERE n = loose
=> error 468
-- bitsql: harness/corpus/collation/cp1252-best-fit.sql
SELECT IIF(narrow = 'giessen', 1, 0), IIF(narrow = N'giessen', 1, 0), IIF(other = 'Giessen', 1, 0), CHARINDEX('ss', narrow), CHARINDEX(N'ss', narrow), IIF(N'ß' COLLATE Latin1_General_BIN2 = N'ss', 1, 0) FROM town
=> 0|1|1|0|4|0
SELECT COUNT(DISTINCT n) FROM (VALUES (N'Fuß'), (N'FUSS'), (N'Füß')) AS v(n)
=> 2
SELECT CAST(N'Győr Đà Łeba ∞ Ω ж ș Š😀' AS varchar(40)), 'Győr Đà Łeba ∞ Ω ж ș Š😀', ASCII(N'č')
=> Gyor Ðà Leba 8 O ? ? Š??|Gyor Ðà Leba 8 O ? ? Š??|99
-- simulator: AssignmentConversionTests. Trailing zeros do not count.
CREATE TABLE bytes (b varbinary(4)); INSERT bytes VALUES (0xAB), (0xAB00), (0xAB0001), (NULL)
SELECT COUNT(DISTINCT b), (SELECT COUNT(*) FROM bytes WHERE b = 0xAB0000), (SELECT COUNT(*) FROM (SELECT DISTINCT b FROM bytes) AS d), (SELECT COUNT(*) FROM (SELECT b FROM bytes UNION SELECT 0xAB0000) AS u) FROM bytes
=> 2|2|3|3
SELECT CAST(b AS binary(3)), COUNT(*) FROM bytes GROUP BY b HAVING b > 0x00 ORDER BY b
=> AB0000|2; AB0001|1
SELECT DISTINCT b FROM bytes WHERE DATALENGTH(b) > 1 ORDER BY b DESC
=> AB0001; AB00
SELECT b FROM bytes WHERE b IS NOT NULL EXCEPT SELECT 0xAB000000
=> AB0001
SELECT MAX(n), IIF(EXISTS (SELECT 0xAB INTERSECT SELECT 0xAB00), 1, 0) FROM (SELECT COUNT(*) OVER (PARTITION BY b) AS n FROM bytes) AS d
=> 2|1
CREATE TABLE mixed (id int, a varchar(4) COLLATE Latin1_General_CS_AS, b nvarchar(4), c nvarchar(4) COLLATE Latin1_General_CI_AI); INSERT INTO mixed VALUES (1, 'a', N'b', N'c')
MERGE mixed AS o USING (VALUES (1), (2)) AS n (id) ON o.id = n.id WHEN MATCHED THEN UPDATE SET a = IIF(n.id = 1, 'x', o.a), c = IIF(n.id = 1, N'y', o.c) WHEN NOT MATCHED THEN INSERT (id, a) VALUES (n.id, 'z'); SELECT a, c FROM mixed ORDER BY id
=> x|y; z|NULL
