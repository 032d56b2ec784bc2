-- Owners, rights, and the checks on a source. docs/evidence.md explains the format.

-- uses: AUTHORIZATION, sys.schemas, sys.database_principals
-- record: simulator docs/claude/schemas.md
CREATE ROLE keepers
CREATE SCHEMA kept AUTHORIZATION keepers
SELECT p.name FROM sys.schemas AS s INNER JOIN sys.database_principals AS p ON p.principal_id = s.principal_id WHERE s.name = N'kept'
=> keepers

-- uses: OBJECT_NAME(), OBJECT_SCHEMA_NAME(), sys.objects
-- record: simulator docs/claude/schemas.md
CREATE TABLE dbo.christened (id int)
SELECT OBJECT_SCHEMA_NAME(object_id), OBJECT_NAME(object_id) FROM sys.objects WHERE name = N'christened' AND type = 'U'
=> dbo|christened

-- uses: sys.security_policies, sys.security_predicates
-- record: simulator docs/claude/row-level-security.md
CREATE TABLE dbo.screened (id int)
CREATE FUNCTION dbo.admits (@id int) RETURNS TABLE WITH SCHEMABINDING AS RETURN SELECT 1 AS yes WHERE @id = 1
CREATE SECURITY POLICY dbo.screening ADD FILTER PREDICATE dbo.admits(id) ON dbo.screened
SELECT s.is_enabled, p.predicate_type_desc FROM sys.security_policies AS s INNER JOIN sys.security_predicates AS p ON p.object_id = s.object_id WHERE p.target_object_id = OBJECT_ID(N'dbo.screened')
=> 1|FILTER

-- uses: sys.internal_tables
-- record: docs sys-internal-tables-transact-sql
CREATE TABLE dbo.journaled (id int NOT NULL PRIMARY KEY)
IF NOT EXISTS (SELECT 1 FROM sys.change_tracking_databases WHERE database_id = DB_ID()) ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON
ALTER TABLE dbo.journaled ENABLE CHANGE_TRACKING
SELECT internal_type_desc FROM sys.internal_tables WHERE parent_id = OBJECT_ID(N'dbo.journaled')
=> CHANGE_TRACKING

-- uses: sys.sql_expression_dependencies, HAS_PERMS_BY_NAME()
-- record: none
CREATE TABLE dbo.beneath (id int)
CREATE VIEW dbo.above AS SELECT id FROM dbo.beneath
DECLARE @Seen TABLE (id int NULL); INSERT INTO @Seen SELECT referenced_id FROM sys.sql_expression_dependencies WHERE referencing_id = OBJECT_ID(N'dbo.above') EXCEPT SELECT NULL; SELECT OBJECT_NAME(id), HAS_PERMS_BY_NAME(N'sys.sql_expression_dependencies', N'OBJECT', N'SELECT') FROM @Seen
=> beneath|1

-- uses: ALTER ROLE, MEMBER, GRANT, GRANT VIEW DEFINITION, IS_ROLEMEMBER(), USER_NAME()
-- record: simulator docs/claude/permissions.md
CREATE ROLE gate; CREATE ROLE visitors; CREATE TABLE dbo.shared (id int)
ALTER ROLE gate ADD MEMBER visitors; GRANT VIEW DEFINITION TO visitors; GRANT INSERT, UPDATE ON dbo.shared TO visitors; SELECT IS_ROLEMEMBER(N'db_owner'), USER_NAME()
=> 1|dbo

-- uses: DATABASEPROPERTYEX(), sys.databases
-- record: bitsql docs/reference/database-settings.md
SELECT CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS nvarchar(128)), COUNT(compatibility_level) FROM sys.databases WHERE database_id = DB_ID()
=> READ_WRITE|1

-- uses: sys.configurations
-- record: none
SELECT COUNT(*) FROM sys.configurations WHERE name = N'max text repl size (B)'
=> 1
