-- What SQL Server rejects, one probe for each rule.
CREATE TABLE t (id int NOT NULL CONSTRAINT pk PRIMARY KEY, k varchar(10) NULL, b bit NULL, d date NULL, n int NULL CONSTRAINT dn DEFAULT 0)
CREATE INDEX ik ON t (k)
IF 1 = 0 SELECT @x FROM missing
=> error 137
DECLARE @x int; DECLARE @X int
=> error 134
IF 1 = 0 SELECT nothing FROM t
=> error 207
ALTER TABLE t ADD later int; SELECT later FROM t
=> error 207
CREATE PROCEDURE p AS BEGIN CREATE TABLE #a (i int); IF 1 = 0 SELECT j FROM #a; END
=> error 207
CREATE PROCEDURE p AS SELECT anything FROM missing
EXEC p
=> error 208
IF 1 = 0 CREATE TABLE #a (i int) ELSE CREATE TABLE #a (i int)
=> error 2714
SELECT 1; CREATE PROCEDURE q AS SELECT 1
=> error 111
MERGE t USING (SELECT 1 AS id) s ON s.id = t.id WHEN MATCHED THEN DELETE
=> error 10713
MERGE t USING (SELECT 1 AS id) s ON s.id = t.id WHEN MATCHED AND n = 1 THEN UPDATE SET n = 2 WHEN MATCHED THEN UPDATE SET n = 3;
=> error 10714
MERGE t USING (SELECT 1 AS id) s ON s.id = t.id WHEN MATCHED THEN UPDATE SET n = 2 WHEN MATCHED AND n = 1 THEN DELETE;
=> error 5324
MERGE t USING (SELECT 1 AS id) s ON s.id = t.id WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = s.id;
=> error 4104
DELETE t OUTPUT (SELECT 1)
=> error 10705
CREATE TABLE checked (i int CHECK (i > 0), id int NULL)
DELETE t OUTPUT deleted.n, deleted.id INTO checked
=> error 333
THROW 100, 'low', 1
=> error 35100
THROW 50000, 'a' + 'b', 1
=> error 102
SELECT 1 WHERE 1 = 1 THROW 50000, 'a', 1
=> error 102
THROW
=> error 10704
SELECT 1 WHERE 1 = 1 WITH c AS (SELECT 1 AS i) SELECT i FROM c
=> error 319
DECLARE @s nvarchar(max) = N'INSERT t (id) VALUES (0)' + REPLICATE(CAST(N',(0)' AS nvarchar(max)), 1000); EXEC (@s)
=> error 10738
CREATE TABLE wide (a char(901) PRIMARY KEY)
=> error 1944
CREATE TABLE wide (a varchar(max) PRIMARY KEY)
=> error 1919
CREATE TABLE wide (a nvarchar(500) PRIMARY KEY)
INSERT wide VALUES (REPLICATE('x', 451))
=> error 1946
ALTER TABLE t ALTER COLUMN k nvarchar(10)
=> error 5074
ALTER TABLE t ALTER COLUMN n bigint
=> error 5074
ALTER TABLE t ALTER COLUMN k varchar(20); SELECT COL_LENGTH('t', 'k')
=> 20
INSERT t (id) VALUES (1); ALTER TABLE t ADD r int NOT NULL
=> error 4901
SELECT SUM((SELECT 1)) FROM t
=> error 130
SELECT MAX(b) FROM t
=> error 8117
SELECT k, COUNT(*) FROM t
=> error 8120
SELECT id FROM t WHERE ROW_NUMBER() OVER (ORDER BY id) = 1
=> error 4108
SELECT id FROM t WHERE COUNT(*) > 1
=> error 147
SELECT id FROM t, checked
=> error 209
SELECT * FROM (SELECT id FROM t ORDER BY id) AS x
=> error 1033
SELECT * FROM (SELECT 1) AS x
=> error 8155
SELECT id FROM t WHERE b
=> error 4145
SELECT d + 1 FROM t
=> error 206
SELECT TRY_CAST(d AS int) FROM t
=> error 529
SELECT d AT TIME ZONE 'UTC' FROM t
=> error 8116
SELECT HASHBYTES('SHA2_256', id) FROM t
=> error 8116
SELECT CONCAT(k) FROM t
=> error 189
SELECT CAST('a' AS text) EXCEPT SELECT CAST('b' AS text)
=> error 5335
EXEC sp_executesql 'SELECT 1'
=> error 214
CREATE TABLE #k (k varchar(10)); SELECT 1 FROM t JOIN #k ON #k.k = t.k
=> error 468
CREATE UNIQUE INDEX filtered ON t (n) WHERE b = 1
=> error 1934
CREATE PROCEDURE unquoted AS UPDATE t SET n = 1
SET QUOTED_IDENTIFIER ON
CREATE UNIQUE INDEX filtered ON t (n) WHERE b = 1
EXEC unquoted
=> error 1934
CREATE INDEX either ON t (n) WHERE b = 1 OR n = 1
=> error 10735
CREATE TABLE child (id int REFERENCES t); TRUNCATE TABLE t
=> error 4712
BEGIN TRAN; ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON
=> error 226
SET XACT_ABORT ON; BEGIN TRY SELECT 1 / 0; END TRY BEGIN CATCH INSERT checked (i) VALUES (1); END CATCH
=> error 3930
SELECT STRING_AGG(k, ',') FROM t
=> refused
BEGIN TRY EXEC ('SELECT TRIM(''a'')'); END TRY BEGIN CATCH SELECT 'caught'; END CATCH
=> refused
SELECT * FROM sys.dm_exec_requests
=> refused
CREATE DATABASE other COLLATE Latin1_General_CS_AS
EXEC other.sys.sp_executesql N'CREATE TABLE o (k varchar(5)); SELECT DB_NAME(), IIF(''a'' = ''A'', 1, 0)'
=> other|0
SELECT 1 FROM t JOIN other.dbo.o ON o.k = t.k
=> error 468
