scenario: A resync applies the changes that CDC still holds, and a bad one among them becomes a reject
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, V varchar(9)); INSERT src.C VALUES (1, 'a'), (2, 'a');
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'C', @role_name = NULL;
  - model:
      warehouse: w
      systems: {far: {remote: true}}
      dimensions:
        C: {source: {table: src.C, changes: cdc}, key: Id, scd: 2, columns: {Id: int, V: varchar(3)}}
        R: {source: {system: far, table: src.C, changes: cdc}, key: Id, scd: 2, columns: {Id: int, V: varchar(3)}}
      facts:
        K: {kind: transaction, source: {table: src.C, changes: cdc}, deletes: keep, grain: Id, columns: {Id: int, V: varchar(3)}}
  - load: now
  - sql: |
      WAITFOR DELAY '00:00:00.020';
      UPDATE src.C SET V = 'b' WHERE Id = 1;
      UPDATE src.C SET V = 'c' WHERE Id = 1;
      INSERT src.C VALUES (3, 'too long');
      DELETE src.C WHERE Id IN (2, 3);
  - {load: now, with: [only=K], fails: [too long, resync]}
  - {load: now, with: [resync]}
  - load: now
  - expect: SELECT Id, V, IsDeleted FROM dw.DimC WHERE CKey > 0 ORDER BY Id, ValidFrom
    rows: &history [[1, a, 0], [1, b, 0], [1, c, 0], [2, a, 0], [2, a, 1]]
  - expect: SELECT Id, V, IsDeleted FROM dw.DimR WHERE RKey > 0 ORDER BY Id, ValidFrom
    rows: *history
  - expect: SELECT TableName, BusinessKey, Status FROM etl.Reject ORDER BY 1
    rows: [[DimC, "3", superseded], [DimR, "3", superseded], [FactK, "3", open]]
  - sql: UPDATE etl.Reject SET RowData = REPLACE(RowData, N'too long', N'ok'); EXEC etl.RetryRejects;
  - load: now
  - expect: SELECT Id, V FROM dw.FactK ORDER BY Id
    rows: [[1, c], [2, a], [3, ok]]
