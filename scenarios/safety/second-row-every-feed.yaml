scenario: A second source row of one grain is bad while the first is there, whatever the feed and wherever the source
steps:
  - sql: |
      CREATE TABLE src.L (RowId int PRIMARY KEY, Code varchar(5), Amount int, M datetime2);
      INSERT src.L VALUES (1, 'A', 10, '2023-01-01'), (9, 'Z', 1, '2023-12-01');
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'L', @role_name = NULL;
  - model:
      warehouse: w
      systems: {far: {remote: true}}
      facts:
        Mark: &f {kind: transaction, bad_rows: quarantine, grain: Code, columns: {Code: varchar(5), Amount: int},
                  source: {table: src.L, changes: {watermark: M}, key: {RowId: int}}}
        Far: {<<: *f, source: {system: far, table: src.L, changes: {watermark: M}, key: {RowId: int}}}
        Kept: {<<: *f, deletes: keep}
        Cdc: {<<: *f, deletes: keep, source: {table: src.L, changes: cdc, key: {RowId: int}}}
  - load: now
  - sql: WAITFOR DELAY '00:00:00.020'; INSERT src.L VALUES (2, 'a', 99, '2023-12-02');
  - load: now
  - sql: UPDATE src.L SET M = '2023-12-20' WHERE RowId = 9;
  - load: now
  - sql: EXEC etl.RetryRejects;
  - load: now
  - expect: &amounts |
      SELECT (SELECT Amount FROM dw.FactMark WHERE Code = 'A'), (SELECT Amount FROM dw.FactFar WHERE Code = 'A'),
             (SELECT Amount FROM dw.FactKept WHERE Code = 'A'), (SELECT Amount FROM dw.FactCdc WHERE Code = 'A')
    rows: [[10, 10, 10, 10]]
  - expect: SELECT TableName FROM etl.Reject WHERE Status = 'open' AND RowData LIKE N'%99%' ORDER BY 1
    rows: [[FactCdc], [FactFar], [FactKept], [FactMark]]
  - sql: DELETE src.L WHERE RowId = 1; EXEC etl.RetryRejects;
  - load: now
  - expect: *amounts
    rows: [[99, 99, 99, 99]]
