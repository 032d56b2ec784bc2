-- What undo, rebuilds and checks use. docs/evidence.md explains the format.

-- uses: UPDATE ... OUTPUT, DELETE ... OUTPUT
-- record: simulator docs/claude/dml.md
CREATE TABLE crate (id int NOT NULL, kilos int NULL); CREATE TABLE crate_before (id int NULL, kilos int NULL); INSERT INTO crate VALUES (1, 5), (2, 8)
UPDATE crate SET kilos = 6 OUTPUT deleted.id, deleted.kilos INTO crate_before (id, kilos) WHERE id = 1; DELETE FROM crate OUTPUT deleted.id, deleted.kilos INTO crate_before (id, kilos) WHERE id = 2; SELECT id, kilos FROM crate_before ORDER BY id
=> 1|5; 2|8

-- uses: type numeric, CAST to numeric
-- record: bitsql harness/corpus/functions/math.cases.json
SELECT CAST(CAST(12 AS numeric(38,0)) AS varchar(9))
=> 12

-- uses: ALTER
-- record: simulator docs/claude/permissions.md
CREATE ROLE menders; GRANT ALTER ON crate TO menders; SELECT 'granted'
=> granted
