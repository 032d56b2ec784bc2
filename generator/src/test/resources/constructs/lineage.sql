-- uses: DATEDIFF_BIG(microsecond)
-- record: simulator docs/claude/scalars.md
DECLARE @a datetime2(3) = '2023-05-06T10:00:00', @b datetime2(3) = '2023-05-07T10:00:00.499'; SELECT DATEDIFF_BIG(microsecond, @a, @b)
=> 86400499000

-- uses: DROP VIEW
-- record: bitsql harness/corpus/catalog/modules.sql
CREATE VIEW leaving AS SELECT 1 AS n
DROP VIEW IF EXISTS leaving; DROP VIEW IF EXISTS leaving; SELECT OBJECT_ID(N'leaving')
=> NULL
