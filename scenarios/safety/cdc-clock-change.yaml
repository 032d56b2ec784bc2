scenario: A CDC load stops when the server's offset has changed, until the model names its zone
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, V int); INSERT src.C VALUES (1, 1);
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'C', @role_name = NULL;
  - model: {warehouse: w, dimensions: {C: &c {source: {table: src.C, changes: cdc}, key: Id, scd: 2, columns: {Id: int, V: int}}}}
  - load: now
  - sql: UPDATE etl.TableState SET FeedState = N'45'; WAITFOR DELAY '00:00:00.020'; UPDATE src.C SET V = 2;
  - {load: now, fails: [server_time_zone]}
  - model: {warehouse: w, dimensions: {C: {<<: *c, source: {table: src.C, changes: cdc, server_time_zone: US Mountain Standard Time}}}}
  - load: now
  - expect: SELECT V FROM dw.DimC WHERE Id = 1 ORDER BY ValidFrom
    rows: [[1], [2]]
