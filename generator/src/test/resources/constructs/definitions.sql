-- Definitions, rights and the catalog. docs/evidence.md explains the format.

-- uses: CREATE TABLE, CONSTRAINT, PRIMARY KEY, NOT NULL, IDENTITY(), ALTER TABLE, ADD, DEFAULT, CREATE INDEX
-- uses: DROP TABLE IF EXISTS, DROP INDEX IF EXISTS, COL_LENGTH(), sys.columns
-- record: bitsql harness/corpus/catalog/migration-probes.sql
CREATE TABLE shop (id int IDENTITY(1, 1) NOT NULL CONSTRAINT PK_shop PRIMARY KEY, town nvarchar(9) NULL)
IF COL_LENGTH('shop', 'staff') IS NULL ALTER TABLE shop ADD staff int NOT NULL CONSTRAINT DF_shop DEFAULT (3)
CREATE INDEX IX_shop ON shop (staff); DROP INDEX IF EXISTS IX_none ON shop; DROP TABLE IF EXISTS nothing; INSERT INTO shop (town) VALUES (N'Bath')
SELECT id, staff, COL_LENGTH('shop', 'town') FROM shop; SELECT column_id, is_nullable + 0 FROM sys.columns WHERE object_id = OBJECT_ID('shop') AND name = 'staff'
=> 1|3|18; 3|0

-- uses: SCOPE_IDENTITY()
-- record: bitsql harness/corpus/traps/identity-not-rolled-back.sql
BEGIN TRANSACTION; INSERT INTO shop (town) VALUES (N'Ely'); ROLLBACK; INSERT INTO shop (town) VALUES (N'York'); SELECT SCOPE_IDENTITY()
=> 3

-- uses: SET IDENTITY_INSERT, OFF
-- record: bitsql harness/corpus/constraints/identity-insert-state.sql
SET IDENTITY_INSERT shop ON; INSERT INTO shop (id) VALUES (40); SET IDENTITY_INSERT shop OFF; INSERT INTO shop (town) VALUES (NULL); SELECT MAX(id) FROM shop
=> 41

-- uses: CREATE UNIQUE INDEX
-- record: bitsql harness/corpus/catalog/filtered-unique.sql
CREATE UNIQUE INDEX UX_shop ON shop (town) WHERE town IS NOT NULL
INSERT INTO shop (town) VALUES (N'York')
=> error 2601

-- uses: CREATE UNIQUE CLUSTERED INDEX, CREATE CLUSTERED INDEX, DROP INDEX, INCLUDE, sys.indexes, sys.index_columns
-- record: simulator docs/claude/indexes.md
CREATE TABLE sale (id int NOT NULL, shop int NULL, note varchar(5) NULL); CREATE CLUSTERED INDEX CX_sale ON sale (shop); DROP INDEX CX_sale ON sale; CREATE UNIQUE CLUSTERED INDEX UX_sale ON sale (id); CREATE INDEX IX_sale ON sale (shop) INCLUDE (note)
SELECT i.name, i.is_unique + 0, k.column_id FROM sys.indexes AS i INNER JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id WHERE i.object_id = OBJECT_ID('sale') AND k.key_ordinal > 0 ORDER BY i.index_id
=> UX_sale|1|1; IX_sale|0|2

-- uses: PRIMARY KEY CLUSTERED
-- record: simulator docs/claude/partitioning.md
CREATE TABLE placed (id int NOT NULL, CONSTRAINT PK_placed PRIMARY KEY CLUSTERED (id) ON [PRIMARY]); SELECT index_id FROM sys.indexes WHERE object_id = OBJECT_ID('placed')
=> 1

-- uses: sys.filegroups
-- record: none
SELECT name FROM sys.filegroups WHERE is_default = 1 AND type = 'FG'
=> PRIMARY

-- uses: CREATE CLUSTERED COLUMNSTORE INDEX, DATA_COMPRESSION, PAGE, ROW
-- record: none
CREATE TABLE wide (id int NOT NULL, n int NULL); CREATE CLUSTERED COLUMNSTORE INDEX CC_wide ON wide; CREATE INDEX IX_page ON wide (id) WITH (DATA_COMPRESSION = PAGE); CREATE INDEX IX_row ON wide (n) WITH (DATA_COMPRESSION = ROW)
INSERT INTO wide VALUES (1, 2); SELECT n FROM wide
=> 2

-- uses: ADD CONSTRAINT, FOREIGN KEY, REFERENCES, DROP CONSTRAINT, sys.foreign_keys, ALTER COLUMN
-- record: simulator docs/claude/alter-table.md
INSERT INTO sale VALUES (1, 99, 'gift'); ALTER TABLE sale ADD CONSTRAINT FK_sale FOREIGN KEY (shop) REFERENCES shop (id)
=> error 547
UPDATE sale SET shop = 1; ALTER TABLE sale ADD CONSTRAINT FK_sale FOREIGN KEY (shop) REFERENCES shop (id); SELECT name FROM sys.foreign_keys; ALTER TABLE sale DROP CONSTRAINT FK_sale; SELECT COUNT(*) FROM sys.foreign_keys
=> FK_sale; 0
ALTER TABLE sale ALTER COLUMN note varchar(40) NULL; SELECT COL_LENGTH('sale', 'note')
=> 40

-- uses: sp_rename
-- record: bitsql harness/corpus/catalog/sp-rename.sql
EXEC sp_rename N'dbo.sale.note', N'remark', 'COLUMN'; SELECT name FROM sys.columns WHERE object_id = OBJECT_ID('sale') ORDER BY column_id
=> id; shop; remark

-- uses: OBJECT_ID(), SCHEMA_ID(), DB_ID(), DB_NAME(), COL_NAME(), TYPE_NAME(), DROP TABLE
-- record: bitsql harness/corpus/catalog/functions.sql
CREATE TABLE #work (n int); SELECT SCHEMA_ID(N'dbo'), DB_NAME(DB_ID(N'master')), COL_NAME(OBJECT_ID(N'shop'), 2), TYPE_NAME(56), OBJECT_ID(N'shop', N'P'), OBJECT_ID(N'#work'), CASE WHEN OBJECT_ID(N'tempdb..#work') IS NOT NULL THEN 'there' END; DROP TABLE #work; SELECT OBJECT_ID(N'tempdb..#work')
=> 1|master|town|int|NULL|NULL|there; NULL

-- uses: CREATE PROCEDURE, CREATE VIEW, RETURNS TABLE, DROP PROCEDURE, DROP FUNCTION
-- record: bitsql harness/corpus/catalog/modules.sql
CREATE VIEW towns AS SELECT town FROM shop
CREATE FUNCTION echo (@n int) RETURNS TABLE AS RETURN (SELECT @n AS n)
CREATE PROCEDURE tally AS SELECT 1
CREATE PROCEDURE towns AS SELECT 1
=> error 2714
DROP PROCEDURE tally; SELECT OBJECT_ID('tally')
=> NULL
CREATE FUNCTION spare () RETURNS TABLE AS RETURN (SELECT 1 AS n)
DROP FUNCTION spare; SELECT OBJECT_ID('spare')
=> NULL

-- uses: CREATE OR ALTER PROCEDURE, CREATE OR ALTER VIEW, CREATE OR ALTER FUNCTION
-- record: simulator docs/claude/programmable.md
CREATE OR ALTER VIEW towns AS SELECT 'Hull' AS town
CREATE OR ALTER FUNCTION echo (@n int) RETURNS TABLE AS RETURN (SELECT @n + 1 AS n)
CREATE OR ALTER PROCEDURE tally AS SELECT town, n FROM towns CROSS JOIN echo(4)
EXEC tally
=> Hull|5

-- uses: CREATE SCHEMA, CREATE SYNONYM, FOR, DROP SYNONYM IF EXISTS
-- record: simulator docs/claude/schemas.md
CREATE SCHEMA aside
DROP SYNONYM IF EXISTS aside.again; CREATE SYNONYM aside.again FOR dbo.echo
SELECT n FROM aside.again(7)
=> 8

-- uses: sp_addextendedproperty, sp_updateextendedproperty, sys.extended_properties
-- record: simulator docs/claude/extended-properties.md
EXEC sp_updateextendedproperty @name = N'About', @value = N'b', @level0type = 'SCHEMA', @level0name = N'dbo', @level1type = 'TABLE', @level1name = N'shop'
=> error 15217
EXEC sp_addextendedproperty @name = N'About', @value = N'a', @level0type = 'SCHEMA', @level0name = N'dbo', @level1type = 'TABLE', @level1name = N'shop', @level2type = 'COLUMN', @level2name = N'town'; SELECT class, minor_id, CAST(value AS nvarchar(9)) FROM sys.extended_properties WHERE major_id = OBJECT_ID('shop')
=> 1|2|a

-- uses: CREATE ROLE, DATABASE_PRINCIPAL_ID()
-- record: simulator docs/claude/permissions.md
IF DATABASE_PRINCIPAL_ID(N'clerks') IS NULL CREATE ROLE clerks
CREATE ROLE clerks
=> error 15023

-- uses: GRANT SELECT ON, GRANT SELECT ON SCHEMA, GRANT EXECUTE ON SCHEMA, TO
-- record: simulator docs/claude/permissions.md
-- The sandbox enforces no rights, so this shows only that the statements are taken.
GRANT SELECT ON shop TO clerks; GRANT SELECT ON SCHEMA::aside TO clerks; GRANT EXECUTE ON SCHEMA::aside TO clerks; SELECT 'granted'
=> granted
