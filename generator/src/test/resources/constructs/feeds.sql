-- Change feeds. docs/evidence.md explains the format.

-- uses: MIN_ACTIVE_ROWVERSION()
-- record: bitsql harness/corpus/traps/rowversion-modification-time.sql
CREATE TABLE stamped (id int NOT NULL, stamp rowversion)
BEGIN TRANSACTION; INSERT INTO stamped (id) VALUES (1); SELECT CAST(MIN_ACTIVE_ROWVERSION() AS bigint) - CAST(stamp AS bigint) FROM stamped; COMMIT; SELECT CAST(MIN_ACTIVE_ROWVERSION() AS bigint) - CAST(stamp AS bigint) FROM stamped
=> 0; 1

-- uses: ALTER DATABASE CURRENT SET CHANGE_TRACKING, CHANGE_RETENTION, DAYS, AUTO_CLEANUP, ENABLE CHANGE_TRACKING
-- uses: sys.change_tracking_databases, sys.change_tracking_tables, CHANGETABLE(), CHANGES
-- uses: CHANGE_TRACKING_CURRENT_VERSION(), CHANGE_TRACKING_MIN_VALID_VERSION()
-- record: simulator docs/claude/change-tracking.md
CREATE TABLE tracked (id int NOT NULL PRIMARY KEY); SELECT CHANGE_TRACKING_CURRENT_VERSION(), CHANGE_TRACKING_MIN_VALID_VERSION(OBJECT_ID('tracked'))
=> NULL|NULL
ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON (CHANGE_RETENTION = 7 DAYS, AUTO_CLEANUP = ON)
ALTER TABLE tracked ENABLE CHANGE_TRACKING
SELECT COUNT(*) FROM sys.change_tracking_databases WHERE database_id = DB_ID(); SELECT COUNT(*) FROM sys.change_tracking_tables
=> 1; 1
INSERT INTO tracked VALUES (1), (2); UPDATE tracked SET id = 5 WHERE id = 2; SELECT CHANGE_TRACKING_CURRENT_VERSION(), CHANGE_TRACKING_MIN_VALID_VERSION(OBJECT_ID('tracked'))
=> 2|0
SELECT id, SYS_CHANGE_OPERATION FROM CHANGETABLE(CHANGES tracked, 1) AS c ORDER BY id
=> 2|D; 5|I

-- uses: GRANT VIEW CHANGE TRACKING ON
-- record: none
CREATE ROLE readers; GRANT VIEW CHANGE TRACKING ON tracked TO readers; SELECT 'granted'
=> granted

-- uses: sys.tables
-- record: simulator docs/claude/temporal-tables.md
CREATE TABLE price (id int NOT NULL PRIMARY KEY, cents int, since datetime2 GENERATED ALWAYS AS ROW START NOT NULL, till datetime2 GENERATED ALWAYS AS ROW END NOT NULL, PERIOD FOR SYSTEM_TIME (since, till)) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = dbo.old_price))
SELECT t.temporal_type, c.generated_always_type FROM sys.tables AS t INNER JOIN sys.columns AS c ON c.object_id = t.object_id WHERE t.name = 'price' ORDER BY c.column_id
=> 2|0; 2|0; 2|1; 2|2

-- uses: FOR SYSTEM_TIME ALL
-- record: simulator docs/claude/temporal-tables.md
INSERT INTO price (id, cents) VALUES (1, 50); WAITFOR DELAY '00:00:00.050'; UPDATE price SET cents = 60; SELECT cents FROM price FOR SYSTEM_TIME ALL AS p ORDER BY since
=> 50; 60

-- uses: sys.database_recovery_status
-- record: docs sys-database-recovery-status-transact-sql
SELECT COUNT(recovery_fork_guid) FROM sys.database_recovery_status WHERE database_id = DB_ID()
=> 1

-- uses: sp_cdc_enable_db, sp_cdc_enable_table, cdc.change_tables, cdc.captured_columns
-- record: docs about-change-data-capture-sql-server
CREATE TABLE parcel (id int NOT NULL PRIMARY KEY, kilos int NULL)
EXEC sys.sp_cdc_enable_db
EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'parcel', @role_name = NULL, @supports_net_changes = 0
SELECT is_cdc_enabled + 0 FROM sys.databases WHERE database_id = DB_ID(); SELECT capture_instance, (SELECT COUNT(*) FROM cdc.captured_columns) FROM cdc.change_tables
=> 1; dbo_parcel|2

-- uses: cdc.fn_cdc_get_all_changes, __$start_lsn, __$seqval, __$operation, sys.fn_cdc_get_min_lsn, sys.fn_cdc_get_max_lsn
-- record: docs cdc-fn-cdc-get-all-changes-capture-instance-transact-sql
-- The scan is refused while Agent's capture job runs. Then the loop waits for that job.
INSERT INTO parcel VALUES (1, 5); UPDATE parcel SET kilos = 6; DELETE FROM parcel
DECLARE @tries int = 0; WHILE @tries < 600 AND (SELECT COUNT(*) FROM cdc.dbo_parcel_CT) < 4 BEGIN SET @tries += 1; BEGIN TRY EXEC sys.sp_cdc_scan; END TRY BEGIN CATCH WAITFOR DELAY '00:00:00.200'; END CATCH; END
SELECT __$operation, kilos FROM cdc.fn_cdc_get_all_changes_dbo_parcel(sys.fn_cdc_get_min_lsn('dbo_parcel'), sys.fn_cdc_get_max_lsn(), N'all update old') ORDER BY __$start_lsn, __$seqval, __$operation
=> 2|5; 3|5; 4|6; 1|6

-- uses: cdc.lsn_time_mapping, sys.fn_cdc_map_lsn_to_time, sys.fn_cdc_increment_lsn, sys.fn_cdc_decrement_lsn
-- record: docs work-with-change-data-sql-server
SELECT COUNT(*) FROM cdc.dbo_parcel_CT AS c INNER JOIN cdc.lsn_time_mapping AS t ON t.start_lsn = c.__$start_lsn WHERE t.tran_end_time = sys.fn_cdc_map_lsn_to_time(t.start_lsn) AND sys.fn_cdc_increment_lsn(t.start_lsn) > t.start_lsn AND sys.fn_cdc_decrement_lsn(t.start_lsn) < t.start_lsn
=> 4
