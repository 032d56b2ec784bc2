-- Scalar functions and collations. docs/evidence.md explains the format.

-- uses: DATALENGTH()
-- record: bitsql harness/corpus/traps/collation-ci-trailing-spaces.sql
SELECT DATALENGTH(N'ox  '), CASE WHEN N'ox  ' = N'OX' THEN 'equal' END
=> 8|equal

-- uses: COLLATE, COLLATE BIN2, COLLATE name
-- record: simulator docs/claude/collations.md
CREATE TABLE word (loose nvarchar(9) COLLATE DATABASE_DEFAULT, strict nvarchar(9) COLLATE Latin1_General_100_CS_AS); INSERT INTO word VALUES (N'ox', N'OX')
SELECT CASE WHEN loose COLLATE Latin1_General_100_BIN2 = strict THEN 1 ELSE 0 END FROM word
=> 0
SELECT 1 FROM word WHERE loose = strict
=> error 468

-- uses: COLLATE DATABASE_DEFAULT
-- record: none
SELECT COUNT(*) FROM word WHERE loose = strict COLLATE DATABASE_DEFAULT
=> 1

-- uses: CONCAT(), QUOTENAME(), LOWER(), REPLACE()
-- record: simulator docs/claude/scalars.md
SELECT CONCAT(N'bay ', 7, NULL), QUOTENAME(N'a]b'), LOWER(N'Ox'), REPLACE(N'5%', N'%', N'%%')
=> bay 7|[a]]b]|ox|5%%

-- uses: LEFT(), SUBSTRING(), LTRIM(), RTRIM(), UNICODE()
-- record: bitsql harness/corpus/functions/string.cases.json
SELECT LEFT(N'barley', 3), SUBSTRING(N'barley', 3, 500), LTRIM(N' ox ') + RTRIM(N' ox  ') + N'.', UNICODE(N'é')
=> bar|rley|ox  ox.|233

-- uses: NCHAR()
-- record: bitsql harness/corpus/query/for-json.sql
SELECT N'a' + NCHAR(2) AS t FOR JSON PATH
=> [{"t":"a\u0002"}]

-- uses: COALESCE()
-- record: bitsql harness/corpus/functions/logic.cases.json
SELECT COALESCE(CAST(NULL AS int), 4, 5)
=> 4

-- uses: CHOOSE()
-- record: bitsql harness/corpus/functions/logic.cases.json
SELECT CHOOSE(2, 'Mon', 'Tue'), CHOOSE(3, 'Mon', 'Tue')
=> Tue|NULL

-- uses: SERVERPROPERTY()
-- record: bitsql docs/reference/sql-variant.md
SELECT CASE WHEN CAST(SERVERPROPERTY('ProductMajorVersion') AS int) >= 13 THEN 'supported' END
=> supported

-- uses: HASHBYTES()
-- record: bitsql harness/corpus/functions/hash.cases.json
-- Unicode text is hashed as UTF-16, low byte first.
SELECT CONVERT(varchar(64), HASHBYTES('SHA2_256', N'ox'), 2)
=> 548AE9649840A5B3B98E010554A25ADF05BE3DABEF2428D78EADF6B2B53CAD20

-- uses: DATEADD(day), DATEADD(month)
-- record: bitsql harness/corpus/functions/date.cases.json
DECLARE @d date = '2023-03-31'; SELECT CAST(DATEADD(day, 1, @d) AS varchar(10)), CAST(DATEADD(month, -1, @d) AS varchar(10))
=> 2023-04-01|2023-02-28

-- uses: DATEADD(hour), DATEADD(minute), DATEADD(second), DATEADD(microsecond)
-- record: bitsql harness/corpus/functions/date.cases.json
SELECT CAST(DATEADD(hour, 1, DATEADD(minute, 2, DATEADD(second, 3, DATEADD(microsecond, 4, CAST('2023-03-31T23:00:00' AS datetime2))))) AS varchar(30))
=> 2023-04-01 00:02:03.0000040

-- uses: DATEDIFF(day)
-- record: simulator docs/claude/scalars.md
SELECT DATEDIFF(day, '19000101', '20240201')
=> 45321

-- uses: DATEDIFF(hour), DATEDIFF(minute)
-- record: docs datediff-transact-sql
DECLARE @a datetime2 = '2023-05-06T09:59:59', @b datetime2 = '2023-05-06T10:00:00'; SELECT DATEDIFF(hour, @a, @b), DATEDIFF(minute, @a, @b)
=> 1|1

-- uses: DATEFROMPARTS(), SWITCHOFFSET()
-- record: bitsql harness/corpus/functions/date.cases.json
SELECT CAST(DATEFROMPARTS(2023, 5, 1) AS varchar(10)), CAST(SWITCHOFFSET(CAST('2023-05-06T01:00:00+02:00' AS datetimeoffset(0)), '+00:00') AS varchar(30))
=> 2023-05-01|2023-05-05 23:00:00 +00:00

-- uses: YEAR(), MONTH(), DAY(), DATEPART(dayofyear), DATEPART(iso_week), DATEPART(tzoffset)
-- record: bitsql harness/corpus/functions/date.cases.json
DECLARE @t datetimeoffset = '2021-01-02T08:00:00-03:30'; SELECT YEAR(@t), MONTH(@t), DAY(@t), DATEPART(dayofyear, @t), DATEPART(iso_week, @t), DATEPART(tzoffset, @t)
=> 2021|1|2|2|53|-210

-- uses: SYSDATETIME(), SYSDATETIMEOFFSET(), SYSUTCDATETIME()
-- record: docs sysdatetimeoffset-transact-sql
SELECT (DATEDIFF(second, SYSUTCDATETIME(), SYSDATETIME()) - 60 * DATEPART(tzoffset, SYSDATETIMEOFFSET())) / 30
=> 0

-- uses: AT TIME ZONE
-- record: bitsql docs/reference/at-time-zone.md
-- A time that is skipped, and one that comes twice, take the offset from before the change.
SELECT CAST(CAST(t AS datetime2(0)) AT TIME ZONE 'W. Europe Standard Time' AT TIME ZONE 'UTC' AS varchar(30)) FROM (VALUES ('2023-03-26T02:30:00'), ('2023-10-29T02:30:00')) AS v (t) ORDER BY t
=> 2023-03-26 01:30:00 +00:00; 2023-10-29 00:30:00 +00:00

-- uses: LEN()
-- record: bitsql harness/corpus/traps/collation-ci-trailing-spaces.sql
SELECT LEN(N'ox  ')
=> 2

-- uses: LIKE
-- record: simulator docs/claude/collations.md
SELECT w FROM (VALUES (N'Boxes'), (N'barley')) AS v (w) WHERE w LIKE N'%OX%'
=> Boxes

-- uses: CHARINDEX(), UPPER()
-- record: bitsql harness/corpus/functions/string.cases.json
SELECT CHARINDEX(N'_CS_', UPPER(N'a_cs_as')), CHARINDEX(N'x', N'abc')
=> 2|0

-- uses: ABS(), FLOOR()
-- record: bitsql harness/corpus/functions/math.cases.json
SELECT ABS(-4), CAST(FLOOR(-4.25) AS int), CAST(FLOOR(4.75e0) AS int)
=> 4|-5|4

-- uses: IIF()
-- record: bitsql harness/corpus/functions/logic.cases.json
SELECT IIF(3 > 2, 'more', 'less'), IIF(3 > NULL, 'more', 'unknown')
=> more|unknown
