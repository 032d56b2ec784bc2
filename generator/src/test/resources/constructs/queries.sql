-- Queries and writes. docs/evidence.md explains the format.

-- uses: SELECT, FROM, WHERE, AS, ORDER BY, DESC, WITH, VALUES, CROSS JOIN, CROSS APPLY, OUTER APPLY, TOP, UNION ALL
-- record: bitsql harness/corpus/query/derived-cte-apply.sql
CREATE TABLE stock (id int NOT NULL, shelf int NULL, qty int NULL); INSERT INTO stock VALUES (1, 7, 4), (2, 7, 4), (3, 8, NULL), (4, 7, 9)
WITH low (n) AS (SELECT id FROM stock WHERE id < 2 UNION ALL SELECT 1) SELECT n, m FROM low CROSS JOIN (VALUES (5), (6)) AS v (m) ORDER BY m DESC
=> 1|6; 1|6; 1|5; 1|5
SELECT s.id, x.twice, n.id FROM stock AS s CROSS APPLY (SELECT s.qty * 2 AS twice) AS x OUTER APPLY (SELECT TOP (1) id FROM stock AS l WHERE l.shelf = s.shelf AND l.id > s.id ORDER BY id) AS n ORDER BY s.id
=> 1|8|2; 2|8|4; 3|NULL|NULL; 4|18|NULL

-- uses: INNER JOIN, LEFT JOIN, FULL JOIN, ON
-- record: simulator docs/claude/joins.md
SELECT a.n, b.n, c.n FROM (VALUES (1), (2), (NULL)) AS a (n) INNER JOIN (VALUES (1), (2), (NULL)) AS b (n) ON b.n = a.n LEFT JOIN (VALUES (2)) AS c (n) ON c.n = b.n ORDER BY a.n
=> 1|1|NULL; 2|2|2
SELECT a.n, b.n FROM (VALUES (1)) AS a (n) FULL JOIN (VALUES (2)) AS b (n) ON b.n = a.n ORDER BY a.n
=> NULL|2; 1|NULL

-- uses: AND, OR, NOT, NULL, IS NULL, IS NOT NULL, IN, BETWEEN, EXISTS, CASE, WHEN, THEN, ELSE, END, UNION, NULLIF()
-- record: simulator docs/claude/query.md
SELECT id, CASE WHEN qty BETWEEN 4 AND 8 AND id IN (2, 3) THEN 'y' WHEN NOT (qty = 4) OR shelf IS NULL THEN 'n' ELSE '?' END, NULLIF(qty, 4) FROM stock ORDER BY id
=> 1|?|NULL; 2|y|NULL; 3|?|NULL; 4|n|9
SELECT qty FROM stock WHERE EXISTS (SELECT 1 FROM stock WHERE qty IS NOT NULL) UNION SELECT NULL ORDER BY qty
=> NULL; 4; 9

-- uses: GROUP BY, HAVING, DISTINCT, operator %
-- record: bitsql harness/corpus/query/aggregate-groupby.sql
SELECT qty % 2, COUNT(*) FROM stock GROUP BY qty % 2 HAVING COUNT(*) < 3 ORDER BY 1
=> NULL|1; 0|2; 1|1
SELECT COUNT(*) FROM stock HAVING COUNT(*) > 4; SELECT DISTINCT COUNT(*) FROM stock GROUP BY id
=> 1

-- uses: COUNT(), COUNT_BIG(), SUM(), MIN(), MAX()
-- record: bitsql harness/corpus/query/aggregate-basics.sql
SELECT COUNT(qty), COUNT_BIG(*), SUM(qty), MIN(qty), MAX(qty) FROM stock; SELECT COUNT(*), SUM(qty), MAX(qty) FROM stock WHERE id = 0
=> 3|4|17|4|9; 0|NULL|NULL

-- uses: OVER, PARTITION BY, ROWS UNBOUNDED PRECEDING, ROW_NUMBER() OVER, DENSE_RANK() OVER, LEAD() OVER
-- uses: FIRST_VALUE() OVER, SUM() OVER, MAX() OVER
-- record: bitsql harness/corpus/query/window-functions.sql
SELECT ROW_NUMBER() OVER (PARTITION BY shelf ORDER BY id DESC), DENSE_RANK() OVER (ORDER BY qty), LEAD(qty) OVER (ORDER BY id), FIRST_VALUE(id) OVER (PARTITION BY shelf ORDER BY id), SUM(qty) OVER (PARTITION BY shelf), MAX(qty) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) FROM stock ORDER BY id
=> 3|2|4|1|17|4; 2|2|NULL|1|17|4; 1|1|9|3|NULL|4; 1|3|NULL|1|17|9

-- uses: FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES
-- record: bitsql harness/corpus/query/for-json.sql
SELECT id, qty, N'6" a/b' AS label FROM stock WHERE id = 3 FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES
=> {"id":3,"qty":null,"label":"6\" a\/b"}

-- uses: OPENJSON()
-- record: bitsql harness/corpus/traps/openjson-default-and-with.sql
SELECT * FROM OPENJSON(N'[{"a":"pear","b":null}]') WITH (a nvarchar(max) '$.a', b nvarchar(max) '$.b', c nvarchar(max) '$.c')
=> pear|NULL|NULL

-- uses: INTO, INSERT INTO, @@ROWCOUNT
-- record: bitsql harness/corpus/query/select-into-assign.sql
SELECT id, qty INTO #copy FROM stock WHERE id < 3; INSERT INTO #copy VALUES (9, 1)
DECLARE @q int = 77; SELECT @q = qty FROM #copy WHERE id = 0; SELECT @q, @@ROWCOUNT, (SELECT COUNT(*) FROM #copy)
=> 77|0|3

-- uses: ROWCOUNT_BIG()
-- record: docs rowcount-big-transact-sql
UPDATE #copy SET qty = 0 WHERE id < 3; SELECT ROWCOUNT_BIG()
=> 2

-- uses: UPDATE, SET, UPDATE ... FROM, UPDATE ... INNER JOIN, UPDATE ... LEFT JOIN, UPDATE ... CROSS APPLY
-- uses: DELETE, DELETE ... FROM, DELETE ... INNER JOIN
-- record: simulator docs/claude/dml.md
UPDATE c SET qty = x.total FROM #copy AS c INNER JOIN stock AS s ON s.id = c.id LEFT JOIN #copy AS n ON n.id = c.id + 1 CROSS APPLY (SELECT s.qty + n.qty AS total) AS x; SELECT qty FROM #copy ORDER BY id
=> 4; NULL; 1
DELETE c FROM #copy AS c INNER JOIN stock AS s ON s.id > c.id; SELECT @@ROWCOUNT; SELECT id FROM #copy
=> 2; 9

-- uses: UPDATE ... OUTER APPLY
-- record: bitsql docs/reference/batch-checks.md
UPDATE c SET qty = s.qty FROM #copy AS c OUTER APPLY (SELECT qty FROM stock WHERE id = c.id - 5) AS s; SELECT qty FROM #copy
=> 9

-- uses: MERGE, USING, WHEN MATCHED, WHEN NOT MATCHED, INSERT
-- record: bitsql harness/corpus/dml/merge-upsert.sql
MERGE #copy AS o USING (VALUES (9, 2), (10, 3)) AS n (id, qty) ON o.id = n.id WHEN MATCHED THEN UPDATE SET qty = n.qty WHEN NOT MATCHED THEN INSERT (id, qty) VALUES (n.id, n.qty); SELECT @@ROWCOUNT; SELECT id, qty FROM #copy ORDER BY id
=> 2; 9|2; 10|3

-- uses: INSERT ... WITH, TABLOCK, OPTION, RECOMPILE, UPDATE ... OPTION
-- record: simulator docs/claude/query-hints.md
-- The record shows where a hint may stand, and nothing of what it locks or plans.
INSERT INTO #copy WITH (TABLOCK) (id, qty) SELECT 11, 4; UPDATE #copy SET qty = 5 WHERE id = 10 OPTION (RECOMPILE); SELECT qty FROM #copy ORDER BY id OPTION (RECOMPILE)
=> 2; 5; 4

-- uses: operator +=
-- record: bitsql harness/corpus/dml/compound-assignment.sql
UPDATE stock SET qty += 10; SELECT qty FROM stock WHERE id > 2 ORDER BY id
=> NULL; 19

-- uses: LAG() OVER
-- record: bitsql harness/corpus/query/window-functions.sql
SELECT LAG(shelf) OVER (ORDER BY id) FROM stock ORDER BY id
=> NULL; 7; 7; 8

-- uses: COUNT() OVER
-- record: bitsql harness/corpus/query/window-functions.sql
SELECT COUNT(*) OVER (PARTITION BY shelf) FROM stock ORDER BY id
=> 3; 3; 1; 3

-- uses: EXCEPT
-- record: bitsql harness/corpus/query/set-operations.sql
SELECT shelf FROM stock EXCEPT SELECT 8
=> 7

-- uses: TABLE
-- record: simulator docs/claude/table-variables.md
DECLARE @Seen TABLE (id int NOT NULL); BEGIN TRANSACTION; INSERT INTO @Seen VALUES (6); ROLLBACK; SELECT id FROM @Seen
=> 6

-- uses: JSON_VALUE()
-- record: bitsql docs/reference/json.md
SELECT JSON_VALUE(N'{"a":7}', '$.a'), JSON_VALUE(N'{"a":7}', '$.b')
=> 7|NULL
