-- What ranges and erasures use. docs/evidence.md explains the format.

-- uses: UPDATE ... WITH, DELETE ... CROSS APPLY, DELETE ... WITH
-- record: simulator docs/claude/dml.md
-- The record shows an APPLY among the sources of either statement. The WITH is that of OPENJSON.
CREATE TABLE notes (body nvarchar(max)); INSERT notes VALUES (N'{"a":1}'), (N'{"a":2}'), (N'{"a":3}')
DELETE r FROM notes AS r CROSS APPLY OPENJSON(r.body) WITH (a nvarchar(max) '$.a') AS j WHERE j.a = N'1'; UPDATE r SET body = j.a FROM notes AS r CROSS APPLY OPENJSON(r.body) WITH (a nvarchar(max) '$.a') AS j WHERE j.a = N'2'; SELECT COUNT(*), MIN(LEN(body)) FROM notes
=> 2|1

-- uses: TRY_CAST to numeric
-- record: docs decimal-and-numeric-transact-sql
DECLARE @n numeric(38,10) = TRY_CAST(N'2.55' AS numeric(38,10)); SELECT CAST(@n AS numeric(3,1)), TRY_CAST(N'two' AS numeric(38,10))
=> 2.6|NULL
