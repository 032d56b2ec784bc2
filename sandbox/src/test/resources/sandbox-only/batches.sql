-- Compiling, and what errors end. "bitsql" is mirek/bitsql and "simulator" is RyanLamansky/sql-server-simulator.
CREATE TABLE sale (id int, qty int); CREATE TABLE trail (step int); INSERT sale VALUES (1, 5), (1, 6)
-- simulator: docs/claude/temp-tables.md and BatchCompilationTests. A #table that exists is the one that text binds to.
CREATE PROCEDURE stage AS BEGIN CREATE TABLE #work (fresh int); INSERT #work (fresh) VALUES (3); SELECT fresh FROM #work; END
EXEC stage
=> 3
CREATE TABLE #work (stale int)
EXEC stage
=> error 207
EXEC (N'SELECT 1 AS fresh INTO #work; SELECT fresh FROM #work')
=> error 207
DROP TABLE #work; CREATE TABLE #work (fresh int); SELECT fresh FROM #work
=> error 207
CREATE PROCEDURE restage AS BEGIN CREATE TABLE #work (fresh int); SELECT fresh FROM #work; END
=> error 207
EXEC (N'CREATE TABLE #work (stale int); INSERT #work VALUES (1); SELECT stale FROM #work'); SELECT COUNT(*) FROM #work
=> 1; 0
DROP TABLE #work; EXEC stage
=> 3
-- simulator: AggregateBindingRuleTests
SELECT COUNT(NULL) FROM sale
=> error 8117
SELECT MIN(n) FROM (SELECT NULL AS n UNION ALL SELECT NULL) AS u
=> error 8117
SELECT LEAD(n) OVER (ORDER BY i) FROM (VALUES (1, NULL), (2, NULL)) AS v(i, n)
=> error 8117
SELECT MIN(n), COUNT(CAST(NULL AS int)) FROM (VALUES (NULL), (4)) AS v(n)
=> 4|0
SELECT 1 FROM sale GROUP BY id + (SELECT 1)
=> error 144
SELECT 1 FROM sale GROUP BY SUM(qty)
=> error 144
SELECT 1 FROM sale GROUP BY id, SYSDATETIME()
=> error 164
SELECT 1 FROM sale AS s WHERE EXISTS (SELECT 1 FROM trail GROUP BY s.id)
=> error 164
SELECT (SELECT COUNT(*) FROM sale GROUP BY s.qty + id), c FROM (SELECT TOP (1) qty, 7 AS c FROM sale) AS s GROUP BY qty, c
=> 2|7
-- bitsql: docs/reference/batch-checks.md, and harness/corpus/captured-gaps/gaps-merge for 1065
IF 1 = 0 SELECT TOP (2.0) id FROM sale
=> error 1060
DECLARE @n varchar(1) = '1'; DELETE TOP (@n) FROM sale
=> error 1060
SELECT TOP (NULL) id FROM sale
=> error 1060
DECLARE @n int; SELECT TOP (@n) id FROM sale; INSERT trail VALUES (1)
=> error 1014
MERGE sale WITH (NOLOCK) AS t USING trail ON step = id WHEN MATCHED THEN DELETE;
=> error 1065
SELECT id FROM sale WITH (NOLOCK, UPDLOCK)
=> error 1047
SELECT id FROM sale WITH (QUICKLY)
=> error 321
SELECT TOP (3000000000) COUNT(*) FROM trail WITH (UPDLOCK, HOLDLOCK, SERIALIZABLE, INDEX(0))
=> 0
-- simulator: BatchEndingErrorTests and docs/claude/transactions.md. These end the batch and roll back.
BEGIN TRAN; INSERT trail VALUES (1); CREATE UNIQUE INDEX one ON sale (id); INSERT trail VALUES (2)
=> error 1505
BEGIN TRAN; INSERT trail VALUES (1); EXEC ('CREATE TABLE sale (id int)'); INSERT trail VALUES (2)
=> error 2714
BEGIN TRAN; INSERT trail VALUES (1); ALTER TABLE sale ADD CHECK (qty > 5); INSERT trail VALUES (2)
=> error 547
BEGIN TRAN; INSERT trail VALUES (1); SELECT DATEFROMPARTS(2021, qty + 10, 1) FROM sale; INSERT trail VALUES (2)
=> error 289
SELECT @@TRANCOUNT, COUNT(*) FROM trail
=> 0|0
BEGIN TRAN; BEGIN TRY ALTER TABLE sale DROP COLUMN missing; END TRY BEGIN CATCH SELECT XACT_STATE(); END CATCH; ROLLBACK
=> -1
-- These leave the transaction open.
BEGIN TRAN; ALTER TABLE missing ADD i int; INSERT trail VALUES (1)
=> error 4902
CREATE SYNONYM sale FOR trail; INSERT trail VALUES (2)
=> error 2714
SET XACT_ABORT ON; DROP TABLE missing; INSERT trail VALUES (3)
=> error 3701
-- simulator: XactAbortTests. RAISERROR dooms the transaction only if it is caught.
RAISERROR('uncaught', 16, 1); INSERT trail VALUES (4)
=> error 50000
SELECT XACT_STATE(), SUM(step) FROM trail
=> 1|9
BEGIN TRY RAISERROR('caught', 16, 1); END TRY BEGIN CATCH SELECT XACT_STATE(); END CATCH; ROLLBACK; SET XACT_ABORT OFF
=> -1
BEGIN TRY EXEC ('BEGIN TRAN'); END TRY BEGIN CATCH SELECT ERROR_NUMBER(), XACT_STATE(); END CATCH; ROLLBACK
=> 266|-1
