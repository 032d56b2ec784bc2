scenario: A table that moves to a temporal feed, or is adopted on one, replays nothing older than what it stores
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, Town varchar(10),
          S datetime2 GENERATED ALWAYS AS ROW START, E datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (S, E))
          WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past));
      GO
      INSERT src.C (Id, Town) VALUES (1, 'Oslo'), (2, 'Gone');
      WAITFOR DELAY '00:00:00.020';
      UPDATE src.C SET Town = 'Bergen' WHERE Id = 1;
      DELETE src.C WHERE Id = 2;
      WAITFOR DELAY '00:00:00.020';
      CREATE TABLE dbo.Old (OldKey int IDENTITY PRIMARY KEY, Id int, Town varchar(10), ValidFrom datetime2, ValidTo datetime2, IsCurrent bit);
      INSERT dbo.Old VALUES (1, 'Bergen', '1900-01-01', '9999-12-31', 1);
  - model:
      warehouse: w
      dimensions:
        C: &c {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}
  - load: now
  - sql: |
      UPDATE src.C SET Town = 'Paris';
      WAITFOR DELAY '00:00:00.020';
      UPDATE src.C SET Town = 'Rome';
  - model:
      warehouse: w
      dimensions:
        C: &moved {<<: *c, source: {table: src.C, changes: temporal}}
        Old: {<<: *moved, adopt: true, table: dbo.Old}
  - load: now
  - load: now
  - load: now
    with: [resync]
  - expect: SELECT Town FROM dw.DimC WHERE CKey > 0 ORDER BY ValidFrom
    rows: &rows [[Bergen], [Paris], [Rome]]
  - expect: SELECT Town FROM dbo.Old WHERE OldKey > 0 ORDER BY ValidFrom
    rows: *rows
