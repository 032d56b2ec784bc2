scenario: Under CDC a row with no key fails loads until the last such row is repaired
steps:
  - sql: |
      CREATE TABLE src.C (RowId int PRIMARY KEY, Code int); INSERT src.C VALUES (1, 1);
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'C', @role_name = NULL;
  - model: {warehouse: w, dimensions: {C: {source: {table: src.C, changes: cdc}, key: Code, scd: 1, columns: {Code: int}}}}
  - load: now
  - sql: WAITFOR DELAY '00:00:00.020'; INSERT src.C VALUES (2, NULL); INSERT src.C VALUES (3, NULL); UPDATE src.C SET Code = 3 WHERE RowId = 3;
  - {load: now, fails: [Code is NULL]}
  - sql: UPDATE src.C SET Code = 2 WHERE RowId = 2;
  - load: now
  - expect: SELECT Code FROM dw.DimC WHERE CKey > 0 ORDER BY 1
    rows: [[1], [2], [3]]
