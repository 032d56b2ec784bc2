-- Types and conversions. docs/evidence.md explains the format.

-- uses: type int, type bigint, type smallint, type tinyint
-- uses: TRY_CAST to int, TRY_CAST to bigint, TRY_CAST to smallint, TRY_CAST to tinyint
-- record: bitsql docs/design/fidelity-traps.md
-- record: simulator docs/claude/arithmetic.md
-- record: simulator docs/claude/casting.md
SELECT TRY_CAST(' -12 ' AS int), TRY_CAST('' AS int), TRY_CAST('2.5' AS int), TRY_CAST('x' AS bigint), TRY_CAST('40000' AS smallint), TRY_CAST('300' AS tinyint)
=> -12|0|NULL|NULL|NULL|NULL

-- uses: CAST to int, CAST to bigint, CAST to tinyint, CAST to bit, type bit
-- record: simulator docs/claude/arithmetic.md
-- record: bitsql harness/corpus/dml/compound-assignment.sql
SELECT CAST('+8' AS int), CAST(0x0102 AS bigint), CAST('7' AS bit) + 0
=> 8|258|1
DECLARE @n int = 300; SELECT CAST(@n AS tinyint)
=> error 220

-- uses: type decimal, CAST to decimal, TRY_CAST to decimal
-- record: bitsql harness/corpus/traps/openjson-default-and-with.sql
-- record: simulator docs/claude/casting.md
SELECT CAST(CAST('7.128' AS decimal(4,2)) AS varchar(9)), TRY_CAST('712.8' AS decimal(4,2)), TRY_CAST('x' AS decimal(4,2))
=> 7.13|NULL|NULL

-- uses: type money, type smallmoney, CAST to money, TRY_CAST to money, TRY_CAST to smallmoney
-- uses: type float, type real, TRY_CAST to float, TRY_CAST to real, CONVERT to nvarchar style 3
-- record: bitsql docs/reference/conversion-styles.md
SELECT CONVERT(varchar(20), CAST(2.125 AS money), 2), CONVERT(varchar(20), TRY_CAST(2.125 AS money), 0), CONVERT(varchar(20), TRY_CAST(2.125 AS smallmoney), 2)
=> 2.1250|2.13|2.1250
SELECT CONVERT(nvarchar(50), TRY_CAST(0.1 AS float), 3), CONVERT(nvarchar(50), TRY_CAST(0.1 AS real), 3)
=> 1.0000000000000001e-001|1.0000000149011612e-001

-- uses: type date, type time, type smalldatetime, type datetime, type datetime2, type datetimeoffset
-- uses: CAST to date, CAST to datetime, CAST to datetime2, CAST to datetimeoffset
-- uses: TRY_CAST to time, TRY_CAST to smalldatetime, TRY_CAST to datetime
-- uses: TRY_CAST to datetime2, TRY_CAST to datetimeoffset
-- record: bitsql docs/reference/date-strings.md
SELECT TRY_CAST('2023-02-29' AS date), TRY_CAST('24:00' AS time), TRY_CAST('20800101' AS smalldatetime), TRY_CAST('17520101' AS datetime), TRY_CAST('soon' AS datetime2), TRY_CAST('2023-05-06T07:08:09+15:00' AS datetimeoffset)
=> NULL|NULL|NULL|NULL|NULL|NULL
SELECT CONVERT(varchar(40), CAST('' AS date), 126), CONVERT(varchar(40), CAST('20230506' AS datetime), 126), CONVERT(varchar(40), CAST('2023-05-06T07:08:09+02:00' AS datetime2), 126), CONVERT(varchar(40), CAST('2023-05-06T07:08:09+02:00' AS datetimeoffset), 126)
=> 1900-01-01|2023-05-06T00:00:00|2023-05-06T07:08:09|2023-05-06T07:08:09+02:00

-- uses: CONVERT to nvarchar style 126
-- record: bitsql docs/reference/conversion-styles.md
SELECT CONVERT(nvarchar(50), CAST('2023-05-06T07:08:09.25' AS datetime2(3)), 126), CONVERT(nvarchar(50), CAST('07:08:09' AS time), 126)
=> 2023-05-06T07:08:09.250|07:08:09

-- uses: CONVERT to nvarchar style 2, CONVERT to varbinary style 2
-- record: bitsql docs/reference/conversion-styles.md
-- record: simulator docs/claude/casting.md
SELECT CONVERT(nvarchar(max), CONVERT(varbinary(max), N'00fe', 2), 2)
=> 00FE

-- uses: type binary, type varbinary, CAST to binary, CAST to varbinary
-- record: simulator docs/claude/casting.md
SELECT CONVERT(varchar(20), CAST('ox' AS binary(3)), 2), CONVERT(varchar(20), CAST(N'ox' AS varbinary(3)), 2)
=> 6F7800|6F0078

-- uses: type char, type varchar, type nchar, type nvarchar, CAST to char, CAST to varchar, CAST to nchar, CAST to nvarchar
-- record: simulator docs/claude/programmable.md
-- record: simulator docs/claude/collations.md
SELECT CAST('barley' AS varchar(3)), CAST(N'barley' AS nvarchar(4)), CAST(123 AS varchar(2)), CAST('ox' AS char(3)) + '.', CAST(N'ox' AS nchar(3)) + '.'
=> bar|barl|*|ox .|ox .

-- uses: type uniqueidentifier, CAST to uniqueidentifier, TRY_CAST to uniqueidentifier
-- record: bitsql harness/corpus/captured-runs/guid-character-conversion.cases.json
SELECT TRY_CAST('no guid' AS uniqueidentifier), CAST(TRY_CAST('0a000000-0000-0000-0000-0000000000b1' AS uniqueidentifier) AS varchar(36))
=> NULL|0A000000-0000-0000-0000-0000000000B1
SELECT CAST('no guid' AS uniqueidentifier)
=> error 8169

-- uses: CAST to smallint, CAST to smallmoney, CAST to float, CAST to real, CONVERT to varchar style 126
-- record: bitsql harness/corpus/functions/math.cases.json
-- record: bitsql docs/reference/conversion-styles.md
SELECT CAST(-300 AS smallint), CONVERT(varchar(30), CAST(6.5 AS smallmoney), 126), CONVERT(varchar(30), CAST(6.5 AS float), 126), CONVERT(varchar(30), CAST(6.5 AS real), 126)
=> -300|6.5000|6.500000000000000e+000|6.5000000e+000

-- uses: CAST to time, CAST to smalldatetime
-- record: bitsql harness/corpus/functions/date.cases.json
SELECT CONVERT(varchar(30), CAST('07:08:09' AS time), 126), CONVERT(varchar(30), CAST('2023-05-06 07:08:00' AS smalldatetime), 126)
=> 07:08:09|2023-05-06T07:08:00
