-- Conversions. "bitsql" is mirek/bitsql.
-- dba.stackexchange.com/questions/302362: a datetime compares as its exact 1/300 second.
CREATE TABLE tick (d datetime); INSERT tick VALUES ('2021-05-06T07:08:09.003'), ('2021-05-06T07:08:09.007'), ('2021-05-06T07:08:09.010')
SELECT IIF(d < CAST(d AS datetime2), 1, 0), IIF(d = CAST(d AS datetime2), 1, 0), IIF(CAST(d AS datetimeoffset) < d, 1, 0), IIF(d IN (SELECT CAST(d AS datetime2) FROM tick), 1, 0), IIF(d = CAST(CAST(d AS datetime2) AS datetime), 1, 0) FROM tick ORDER BY d
=> 0|0|1|0|1; 1|0|0|0|1; 0|1|0|1|1
DECLARE @d datetime = '2021-05-06T07:08:09.997', @none datetime2; DECLARE @copy datetime2 = @d; SELECT IIF(@d >= @copy, 1, 0), IIF(@d <> @copy, 1, 0), IIF(@d = '2021-05-06T07:08:09.997', 1, 0), (SELECT COUNT(*) FROM tick, (SELECT MAX(@none) AS n) AS m WHERE d <> n)
=> 0|1|1|0
-- bitsql: docs/reference/date-strings.md. Each row is read as a datetime and as a datetime2.
CREATE FUNCTION both_ways (@t varchar(50)) RETURNS TABLE AS RETURN SELECT CONVERT(varchar(30), TRY_CAST(@t AS datetime), 121) AS old, CONVERT(varchar(30), TRY_CAST(@t AS datetime2(3)), 121) AS new
SELECT DISTINCT old, new FROM (VALUES ('5 / 6 / 2021'), ('2021.5.6'), ('5-6-21'), ('210506'), ('may 6 2021'), ('2021 6 May'), ('May 2021 6'), ('06-MAY-21'), ('6 May, 2021'), ('2021-05-06Z'), ('May 6 21 12AM')) AS v(t) CROSS APPLY both_ways(t)
=> 2021-05-06 00:00:00.000|2021-05-06 00:00:00.000
SELECT DISTINCT old, new FROM (VALUES ('2021-05-06T07:08'), ('20210506T07:08:09'), ('2021-05-06t07:08:09'), ('Sept 6 2021'), ('May 6'), ('May-6-2021'), ('13/5/2021'), ('2021-05-06 24:00'), ('0 PM'), ('13:00 AM'), ('7:08:09.'), ('20215'), ('2021-05-06 07:08 +14:01'), ('soon'), ('-'), ('0000-01-01')) AS v(t) CROSS APPLY both_ways(t)
=> NULL|NULL
SELECT DISTINCT old, new FROM (VALUES ('19:08 5/6/2021'), ('May 7:08 pm 6 2021'), ('5/2021/6 19:08'), ('5/6-021 019:08'), ('May, 6 2021 19:08')) AS v(t) CROSS APPLY both_ways(t)
=> 2021-05-06 19:08:00.000|NULL
SELECT DISTINCT old, new FROM (VALUES ('2021-05-06 07:08:09.1234'), ('2021-05-06T07:08:09.123+02:00'), ('2021-05-06' + CHAR(9) + '7:8:9:123 - 1:0')) AS v(t) CROSS APPLY both_ways(t)
=> NULL|2021-05-06 07:08:09.123
SELECT old, new FROM both_ways('May 2021'); SELECT old, new FROM both_ways('7:08:09:20Z'); SELECT CAST('2021-05-06 7:08 - 1:30' AS datetimeoffset(0))
=> 2021-05-01 00:00:00.000|2021-05-01 00:00:00.000; 1900-01-01 07:08:09.020|1900-01-01 07:08:09.020; 2021-05-06 07:08:00 -01:30
SELECT CAST('20210506T07:08:09' AS datetime2)
=> error 241
SELECT CAST('2021-05-06T07:08' AS datetime)
=> error 241
SELECT CAST('2/30/2021' AS datetime)
=> error 242
SELECT CAST('2/30/2021' AS date)
=> error 241
SELECT CAST('soon' AS smalldatetime)
=> error 295
SELECT CAST(CONVERT(datetime, '2021-06-05', 103) AS date), CONVERT(date, '21.05.06', 2), TRY_CONVERT(date, '6/5/21', 103), TRY_CONVERT(date, '2021/05/06', 101), CONVERT(date, '20210506', 112)
=> 2021-05-06|2021-05-06|NULL|NULL|2021-05-06
SELECT CONVERT(date, '2021-05-06', 112)
=> error 9807
-- bitsql: docs/design/fidelity-traps.md. The record is of integers, and other types are taken to be alike.
SELECT CAST('-' AS int), CAST(' + ' AS bigint), CAST('- 4' AS int), TRY_CAST(CHAR(9) + '4' AS int), TRY_CAST(REPLICATE(CAST(N'0' AS nvarchar(max)), 4000) AS int), TRY_CAST(REPLICATE(CAST('x' AS varchar(max)), 4001) AS int)
=> 0|0|-4|NULL|0|NULL
SELECT TRY_CAST(REPLICATE(CAST(N'0' AS nvarchar(max)), 4001) AS int)
=> error 8152
SELECT TRY_CAST(REPLICATE(CAST('x' AS varchar(max)), 8001) AS date)
=> error 8152
-- bitsql: docs/reference/conversion-styles.md
SELECT TRY_CAST(0x01 AS float)
=> error 529
SELECT CONVERT(nvarchar(9), 0xAB, 126)
=> error 9809
SELECT CONVERT(varbinary(9), 'AB', 126)
=> error 9809
SELECT CONVERT(varchar(30), 98765e0, 126), CONVERT(varchar(30), CAST(0.5 AS real), 126), CONVERT(varchar(5), 0xABCDEF, 1), CONVERT(varchar(9), CAST(NULL AS varbinary(1)), 126)
=> 9.876500000000000e+004|5.0000000e-001|0xAB|NULL
DECLARE @t datetimeoffset(0) = '2021-05-06 07:08:09 +02:00'; SELECT CONVERT(varchar(40), @t, 0), CONVERT(varchar(40), @t, 108), CONVERT(varchar(40), CAST(@t AS date), 100), CONVERT(varchar(40), CAST(@t AS time), 100), TRY_CONVERT(varchar(40), @t, 99)
=> May  6 2021  7:08AM +02:00|07:08:09 +02:00|May  6 2021|7:08AM|NULL
SELECT CONVERT(varchar(9), CAST('20210506' AS date), 108)
=> error 8114
SELECT CONVERT(varchar(9), d, 99) FROM tick
=> error 281
-- Microsoft's "CAST and CONVERT" promises a money's four decimals in style 126 for char and varchar only.
SELECT CONVERT(varchar(9), $1.2345, 126), CONVERT(nvarchar(9), $1.2345, 126), CONVERT(nvarchar(9), $1.2345, 2), (SELECT $1.2345 AS m FOR JSON PATH)
=> 1.2345|1.23|1.2345|[{"m":1.2345}]
