scenario: A table that returns takes the changes of a reference that CDC has held for it
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10), E datetime2); INSERT src.C VALUES (1, 'Oslo', '2023-01-01'), (2, 'Rome', '2023-01-01');
      CREATE TABLE src.S (K int PRIMARY KEY, Id int); INSERT src.S VALUES (1, 1);
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'S', @role_name = NULL;
  - model: &full
      warehouse: w
      dimensions: &d
        C: {source: {table: src.C, effective: E}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}
      facts:
        S: {kind: revisioned, source: {table: src.S, changes: cdc}, deletes: remove, grain: K, columns: {K: int}, references: {C: C}}
  - load: now
  - model: {warehouse: w, dimensions: *d}
  - load: now
  - sql: WAITFOR DELAY '00:00:00.020'; UPDATE src.S SET Id = 2;
  - model: *full
  - load: now
  - expect: SELECT d.Town FROM dw.FactS f JOIN dw.DimC d ON d.CKey = f.CKey ORDER BY f.Revision
    rows: [[Oslo], [Rome]]
