scenario: A key that a case-sensitive source respells stays one row, and its delete is not taken for another's
needs: [cdc, change_tracking]
steps:
  - sql: |
      CREATE TABLE src.K (Code varchar(5) COLLATE Latin1_General_BIN2 NOT NULL PRIMARY KEY, V int NOT NULL);
      ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON;
      ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON;
      GO
      ALTER TABLE src.K ENABLE CHANGE_TRACKING;
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table @source_schema = 'src', @source_name = 'K', @role_name = NULL;
      INSERT src.K VALUES ('k7x', 1), ('z', 2);
  - model:
      warehouse: w
      facts:
        Captured: {kind: transaction, source: {table: src.K, changes: cdc}, grain: Code, deletes: remove, bad_rows: quarantine, columns: {Code: varchar(5), V: int}}
        Tracked: {kind: transaction, source: {table: src.K, changes: change_tracking, key: Code}, grain: V, deletes: remove, bad_rows: quarantine, columns: {Code: varchar(5), V: int}}
  - load: now
  - sql: UPDATE src.K SET Code = 'K7X' WHERE Code = 'k7x'
  - load: now
  - expect: SELECT COUNT(*) FROM etl.Reject
    rows: [[0]]
  - sql: INSERT src.K VALUES ('k7X', 4)
  - load: now
  - expect: SELECT V FROM dw.FactCaptured UNION ALL SELECT V FROM dw.FactTracked ORDER BY V
    rows: [[1], [1], [2], [2]]
  - sql: DELETE src.K WHERE Code = 'K7X'
  - load: now
  - expect: SELECT V FROM dw.FactCaptured WHERE V = 1 UNION ALL SELECT V FROM dw.FactTracked WHERE V = 1
    rows: []
