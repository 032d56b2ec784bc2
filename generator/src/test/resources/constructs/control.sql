-- Control flow, errors, transactions, options and locks. docs/evidence.md explains the format.

-- uses: DECLARE, IF, BEGIN, WHILE, BREAK, CONTINUE, RETURN, PRINT
-- record: simulator docs/claude/control-flow.md
DECLARE @n int = 0, @sum int = 0; WHILE @n < 9 BEGIN SET @n = @n + 1; IF @n = 1 CONTINUE; IF @n = 4 BREAK; SET @sum = @sum + @n; END; IF @n = NULL SELECT 'then'; ELSE SELECT @sum; PRINT 'done'; SELECT @@ROWCOUNT; RETURN; SELECT 'never'
=> 5; 0

-- uses: BEGIN TRY, END TRY, BEGIN CATCH, END CATCH, THROW, ERROR_NUMBER(), ERROR_MESSAGE(), @@ERROR
-- record: simulator docs/claude/control-flow.md
BEGIN TRY THROW 50123, N'no stock', 1; END TRY BEGIN CATCH SELECT @@ERROR, ERROR_NUMBER(), ERROR_MESSAGE(); END CATCH
=> 50123|50123|no stock
BEGIN TRY THROW 50124, N'again', 1; END TRY BEGIN CATCH THROW; END CATCH
=> error 50124

-- uses: RAISERROR(), WITH NOWAIT
-- record: docs raiserror-transact-sql
BEGIN TRY RAISERROR(N'%s', 0, 1, N'half way') WITH NOWAIT; SELECT 'went on'; END TRY BEGIN CATCH SELECT 'caught'; END CATCH
=> went on

-- uses: BEGIN TRANSACTION, COMMIT TRANSACTION, ROLLBACK TRANSACTION, @@TRANCOUNT, SET XACT_ABORT ON, SET XACT_ABORT OFF
-- record: simulator docs/claude/transactions.md
CREATE TABLE ledger (id int NOT NULL PRIMARY KEY)
SET XACT_ABORT ON; BEGIN TRANSACTION; INSERT INTO ledger VALUES (1); BEGIN TRY INSERT INTO ledger VALUES (1); END TRY BEGIN CATCH SELECT @@TRANCOUNT, XACT_STATE(); ROLLBACK TRANSACTION; END CATCH; BEGIN TRANSACTION; INSERT INTO ledger VALUES (2); COMMIT TRANSACTION; SELECT id, @@TRANCOUNT FROM ledger; SET XACT_ABORT OFF
=> 1|-1; 2|0

-- uses: SET ANSI_NULLS ON, SET QUOTED_IDENTIFIER ON, SET ANSI_PADDING ON, SET ANSI_WARNINGS ON, SET ARITHABORT ON
-- uses: SET CONCAT_NULL_YIELDS_NULL ON, SET NUMERIC_ROUNDABORT OFF, SET NOCOUNT ON
-- record: simulator docs/claude/session-options.md
SET ANSI_NULLS ON; SET QUOTED_IDENTIFIER ON; SET ANSI_PADDING ON; SET ANSI_WARNINGS ON; SET ARITHABORT ON; SET CONCAT_NULL_YIELDS_NULL ON; SET NUMERIC_ROUNDABORT OFF; SET NOCOUNT ON
SELECT "id" / 0 FROM ledger
=> error 8134

-- uses: SET NOEXEC ON, SET NOEXEC OFF
-- record: simulator docs/claude/session-options.md
SET NOEXEC ON
INSERT INTO ledger VALUES (3)
SET NOEXEC OFF
SELECT id FROM ledger
=> 2

-- uses: sp_getapplock, sp_releaseapplock, APPLOCK_MODE()
-- record: simulator docs/claude/app-locks.md
DECLARE @got int; EXEC @got = sp_getapplock @Resource = N'till', @LockMode = 'Exclusive', @LockOwner = 'Session', @LockTimeout = 0; EXEC sp_getapplock N'till', 'Exclusive', 'Session'; EXEC sp_releaseapplock N'till', 'Session'; SELECT @got, APPLOCK_MODE('public', N'till', 'Session'), APPLOCK_MODE('public', N'TILL', 'Session'); EXEC sp_releaseapplock N'till', 'Session'
=> 0|Exclusive|NoLock
EXEC sp_releaseapplock N'till', 'Session'
=> error 1223

-- uses: EXEC, OUTPUT, sp_executesql
-- record: simulator docs/claude/programmable.md
CREATE PROCEDURE twice @n int, @result int OUTPUT AS SET @result = @n * 2
DECLARE @r int; EXEC sp_executesql N'EXEC twice @a, @b OUTPUT', N'@a int, @b int OUTPUT', 21, @r OUTPUT; SELECT @r; EXEC (N'SELECT 1')
=> 42; 1

-- uses: USE
-- record: simulator docs/claude/schemas.md
USE no_such_database
=> error 911
