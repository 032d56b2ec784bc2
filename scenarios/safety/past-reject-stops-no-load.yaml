scenario: A purged bad row that is kept as a reject stops no later load, whether it is read again or retried
steps:
  - sql: |
      CREATE TABLE src.S (Id int PRIMARY KEY, V varchar(9),
          S datetime2 GENERATED ALWAYS AS ROW START, E datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (S, E))
      WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past));
      GO
      INSERT src.S (Id, V) VALUES (1, 'a');
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'S', @role_name = NULL;
  - model:
      warehouse: w
      facts:
        Cdc: &f {kind: transaction, source: {table: src.S, changes: cdc}, deletes: keep, grain: Id, columns: {Id: int, V: varchar(3)}}
        Temporal: {<<: *f, source: {table: src.S, changes: temporal}}
  - load: now
  - sql: |
      WAITFOR DELAY '00:00:00.020'; INSERT src.S (Id, V) VALUES (2, 'too long');
      WAITFOR DELAY '00:00:00.020'; DELETE src.S WHERE Id = 2;
  - {load: now, fails: [FactCdc, FactTemporal, resync]}
  - {load: now, with: [resync]}
  - load: now
  - sql: EXEC etl.RetryRejects;
  - load: now
  - expect: SELECT TableName, BusinessKey, Status FROM etl.Reject WHERE Status <> 'retried' ORDER BY 1
    rows: [[FactCdc, "2", open], [FactTemporal, "2", open]]
