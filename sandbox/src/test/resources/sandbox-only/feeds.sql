-- Change data capture.
CREATE TABLE a (id int PRIMARY KEY, v varchar(5), big nvarchar(max), c AS id + 1)
SELECT OBJECT_ID('cdc.change_tables')
=> NULL
EXEC sys.sp_cdc_enable_db; SELECT IIF(OBJECT_ID('test.cdc.change_tables') IS NULL, 0, 1), COL_LENGTH('sys.tables', 'name')
=> 1|256
EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'a', @role_name = NULL, @supports_net_changes = 1
INSERT a (id, v, big) VALUES (1, 'a', 'x'), (2, 'b', 'y'); UPDATE a SET v = 'A' WHERE id = 1; UPDATE a SET id = 3 WHERE id = 2
SELECT COUNT(*), sys.fn_cdc_get_max_lsn() FROM cdc.dbo_a_CT
=> 0|NULL
EXEC sys.sp_cdc_scan @maxtrans = 2, @maxscans = 1; SELECT COUNT(*) FROM cdc.dbo_a_CT
=> 2
EXEC sys.sp_cdc_scan
SELECT __$operation, id, v, big, c, __$update_mask FROM cdc.fn_cdc_get_all_changes_dbo_a(sys.fn_cdc_get_min_lsn('dbo_a'), sys.fn_cdc_get_max_lsn(), 'all update old') ORDER BY __$start_lsn, __$seqval, __$operation
=> 2|1|a|x|NULL|0F; 2|2|b|y|NULL|0F; 3|1|a|NULL|NULL|02; 4|1|A|x|NULL|02; 1|2|b|y|NULL|0F; 2|3|b|y|NULL|0F
SELECT __$operation, id, v FROM cdc.fn_cdc_get_net_changes_dbo_a(sys.fn_cdc_get_min_lsn('dbo_a'), sys.fn_cdc_get_max_lsn(), 'all') ORDER BY id
=> 2|1|A; 2|3|b
SELECT * FROM cdc.fn_cdc_get_all_changes_dbo_a(sys.fn_cdc_get_min_lsn('dbo_a'), sys.fn_cdc_increment_lsn(sys.fn_cdc_get_max_lsn()), 'all')
=> error 313
SELECT DATEDIFF(hour, SYSDATETIME(), SYSUTCDATETIME()), IIF(DATEDIFF(minute, sys.fn_cdc_map_lsn_to_time(sys.fn_cdc_get_max_lsn()), GETDATE()) < 5, 1, 0)
=> 7|1
DECLARE @l binary(10) = (SELECT MAX(__$start_lsn) FROM cdc.dbo_a_CT); EXEC sys.sp_cdc_cleanup_change_table 'dbo_a', @l; SELECT COUNT(*), IIF(sys.fn_cdc_get_min_lsn('dbo_a') = @l, 1, 0) FROM cdc.dbo_a_CT
=> 2|1
TRUNCATE TABLE a
=> error 4711
ALTER TABLE a ADD later int
EXEC sys.sp_cdc_enable_table N'dbo', N'a', @capture_instance = N'second', @role_name = NULL, @captured_column_list = N'id, [later]'
UPDATE a SET later = 1 WHERE id = 1; EXEC sys.sp_cdc_scan; SELECT (SELECT COUNT(*) FROM cdc.dbo_a_CT), (SELECT COUNT(*) FROM cdc.second_CT), (SELECT COUNT(*) FROM cdc.captured_columns)
=> 2|2|6
EXEC sys.sp_cdc_disable_table 'dbo', 'a', 'all'; SELECT is_tracked_by_cdc FROM sys.tables WHERE name = 'a'
=> 0
-- Change Tracking.
ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON (CHANGE_RETENTION = 2 DAYS)
ALTER TABLE a ENABLE CHANGE_TRACKING
INSERT a (id) VALUES (4); UPDATE a SET id = 5 WHERE id = 3; DELETE a WHERE id = 1; INSERT a (id) VALUES (1)
SELECT id, SYS_CHANGE_OPERATION, SYS_CHANGE_VERSION FROM CHANGETABLE(CHANGES a, 0) AS c ORDER BY id
=> 1|U|4; 3|D|2; 4|I|1; 5|I|2
DECLARE @v bigint = CHANGE_TRACKING_CURRENT_VERSION(); TRUNCATE TABLE a; SELECT @v, CHANGE_TRACKING_MIN_VALID_VERSION(OBJECT_ID('a'))
=> 4|4
SELECT t.begin_version, j.object_id AS journal INTO was FROM sys.change_tracking_tables t JOIN sys.internal_tables j ON j.parent_id = t.object_id
ALTER TABLE a DISABLE CHANGE_TRACKING
ALTER TABLE a ENABLE CHANGE_TRACKING
SELECT was.begin_version, t.begin_version, IIF(j.object_id = was.journal, 1, 0) FROM was, sys.change_tracking_tables t JOIN sys.internal_tables j ON j.parent_id = t.object_id
=> 4|4|0
-- Row-level security, which also binds dbo.
CREATE TABLE guarded (id int, v int); INSERT guarded VALUES (1, 0), (2, 0)
CREATE FUNCTION may (@id int) RETURNS TABLE WITH SCHEMABINDING AS RETURN SELECT 1 AS yes WHERE @id = 1
CREATE SECURITY POLICY hide ADD FILTER PREDICATE dbo.may(id) ON dbo.guarded
UPDATE guarded SET v = 1; SELECT id, v FROM guarded
=> 1|1
ALTER SECURITY POLICY hide WITH (STATE = OFF)
SELECT id, v FROM guarded ORDER BY id
=> 1|1; 2|0
-- The limit on captured text, and the owner of a schema.
EXEC sp_configure 'max text repl size', -1; SELECT value, value_in_use FROM sys.configurations WHERE name = 'max text repl size (B)'
=> -1|65536
CREATE SCHEMA owned AUTHORIZATION nobody
=> error 15151
-- Rowversion.
CREATE TABLE r (id int, rv rowversion)
INSERT r (id) VALUES (1), (2); UPDATE r SET id = 3 WHERE id = 1; SELECT id FROM r WHERE rv < MIN_ACTIVE_ROWVERSION() ORDER BY rv
=> 2; 3
BEGIN TRAN; INSERT r (id) VALUES (4); SELECT COUNT(*) FROM r WHERE rv < MIN_ACTIVE_ROWVERSION(); COMMIT
=> 2
-- Temporal tables.
CREATE TABLE h (id int PRIMARY KEY, v int, s datetime2 GENERATED ALWAYS AS ROW START HIDDEN, e datetime2 GENERATED ALWAYS AS ROW END HIDDEN, PERIOD FOR SYSTEM_TIME (s, e)) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = dbo.past))
INSERT h VALUES (1, 1); BEGIN TRAN; UPDATE h SET v = 2; UPDATE h SET v = 3; COMMIT; DELETE h
SELECT * FROM h FOR SYSTEM_TIME ALL ORDER BY s
=> 1|1; 1|3
DECLARE @t datetime2 = (SELECT MIN(s) FROM past); SELECT v, (SELECT COUNT(*) FROM past) FROM h FOR SYSTEM_TIME AS OF @t
=> 1|3
DELETE past
=> error 13559
ALTER TABLE h SET (SYSTEM_VERSIONING = OFF)
DELETE past WHERE v = 1; ALTER TABLE h SET (SYSTEM_VERSIONING = ON (HISTORY_TABLE = dbo.past)); SELECT COUNT(*) FROM past
=> 2
