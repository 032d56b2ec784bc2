-- What the journal, ranges and erasures use. docs/evidence.md explains the format.

-- uses: UPDATE ... OUTPUT, DELETE ... OUTPUT
-- record: bitsql harness/corpus/output/join-targets.sql
-- A row that several others match is output once.
CREATE TABLE stock (id int PRIMARY KEY, held int); INSERT stock VALUES (1, 4), (2, 6), (3, 8); CREATE TABLE was (id int, held int)
UPDATE o SET held = 0 OUTPUT deleted.id, deleted.held INTO was (id, held) FROM stock AS o INNER JOIN (VALUES (1), (1)) AS n (id) ON n.id = o.id; DELETE o OUTPUT deleted.id, deleted.held INTO was (id, held) FROM stock AS o WHERE o.id = 2; SELECT id, held FROM was ORDER BY id
=> 1|4; 2|6

-- uses: UPDATE ... WITH, DELETE ... CROSS APPLY, DELETE ... WITH
-- record: simulator docs/claude/dml.md
-- The record shows an APPLY among the sources of either statement. The WITH is that of OPENJSON.
CREATE TABLE notes (body nvarchar(max)); INSERT notes VALUES (N'{"a":1}'), (N'{"a":2}'), (N'{"a":3}')
DELETE r FROM notes AS r CROSS APPLY OPENJSON(r.body) WITH (a nvarchar(max) '$.a') AS j WHERE j.a = N'1'; UPDATE r SET body = j.a FROM notes AS r CROSS APPLY OPENJSON(r.body) WITH (a nvarchar(max) '$.a') AS j WHERE j.a = N'2'; SELECT COUNT(*), MIN(LEN(body)) FROM notes
=> 2|1

-- uses: type numeric, CAST to numeric, TRY_CAST to numeric
-- record: docs decimal-and-numeric-transact-sql
DECLARE @n numeric(38,10) = TRY_CAST(N'2.55' AS numeric(38,10)); SELECT CAST(@n AS numeric(3,1)), TRY_CAST(N'two' AS numeric(38,10))
=> 2.6|NULL

-- uses: GRANT ALTER ON
-- record: docs set-identity-insert-transact-sql
-- The page asks for this right. The sandbox enforces none, so this shows only that the statement is taken.
CREATE ROLE menders; GRANT ALTER ON stock TO menders; SELECT 'granted'
=> granted
