scenario: Under feeds that report deletes, a scheduled resync loses none of them and keeps the rows that a query drops
steps:
  - sql: |
      CREATE TABLE src.S (Id int PRIMARY KEY, Land char(2), Name varchar(5),
          S datetime2 GENERATED ALWAYS AS ROW START, E datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (S, E))
          WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past));
      GO
      INSERT src.S (Id, Land, Name) VALUES (1, 'SE', 'a'), (2, 'NO', 'b'), (3, 'DK', 'c'), (4, 'DK', 'd');
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'S', @role_name = NULL;
      GO
      ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON;
      GO
      ALTER TABLE src.S ENABLE CHANGE_TRACKING;
  - model:
      warehouse: w
      facts:
        Captured: &s {kind: revisioned, source: &from {table: src.S, where: "Land <> 'SE'", changes: cdc}, deletes: remove, grain: Id, columns: {Id: int, Name: varchar(5)}}
        Tracked: {<<: *s, source: {<<: *from, changes: change_tracking}}
        Temporal: {<<: *s, source: {<<: *from, changes: temporal}}
        Queried: {<<: *s, source: &query {query: SELECT * FROM src.S, changes: cdc, tracks: {src.S: Id}}}
  - load: now
  - sql: WAITFOR DELAY '00:00:00.020'; DELETE src.S WHERE Id = 3;
  - model:
      warehouse: w
      facts:
        Captured: {<<: *s, source: &to {<<: *from, where: "Land <> 'NO'"}}
        Tracked: {<<: *s, source: {<<: *to, changes: change_tracking}}
        Temporal: {<<: *s, source: {<<: *to, changes: temporal}}
        Queried: {<<: *s, source: {<<: *query, query: "SELECT * FROM src.S WHERE Land <> 'NO'"}}
  - load: now
  - load: now
  - expect: SELECT Id, Revision, IsActive FROM dw.FactCaptured ORDER BY Id
    rows: &rows [[1, 1, 1], [2, 1, 0], [3, 1, 0], [4, 1, 1]]
  - expect: SELECT Id, Revision, IsActive FROM dw.FactTracked ORDER BY Id
    rows: *rows
  - expect: SELECT Id, Revision, IsActive FROM dw.FactTemporal ORDER BY Id
    rows: *rows
  - expect: SELECT Id, Revision, IsActive FROM dw.FactQueried ORDER BY Id
    rows: [[1, 1, 1], [2, 1, 1], [3, 1, 0], [4, 1, 1]]
