scenario: A key stays while any row of a temporal table holds it, and a second row is bad from the first load on
steps:
  - sql: |
      CREATE TABLE src.S (Id int PRIMARY KEY, Code varchar(5), V int,
          S datetime2 GENERATED ALWAYS AS ROW START, E datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (S, E))
      WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past));
      GO
      INSERT src.S (Id, Code, V) VALUES (1, '1', 10), (2, '2', 20);
      WAITFOR DELAY '00:00:00.020'; INSERT src.S (Id, Code, V) VALUES (3, '01', 11), (4, '2', 21);
  - model:
      warehouse: w
      dimensions:
        D: {source: {table: src.S, changes: temporal}, key: Code, scd: 2, columns: {Code: int, V: int}}
      facts:
        F: {kind: transaction, source: {table: src.S, changes: temporal, key: {Id: int}}, grain: Code, deletes: remove,
            bad_rows: quarantine, columns: {Code: int, V: int}}
  - load: now
  - expect: SELECT Code, V FROM dw.FactF ORDER BY 1
    rows: [[1, 10], [2, 20]]
  - expect: SELECT BusinessKey FROM etl.Reject WHERE Status = 'open' ORDER BY 1
    rows: [["1"], ["2"]]
  - sql: DELETE src.S WHERE Id IN (1, 4);
  - load: now
  - load: now
  - {load: now, with: [resync]}
  - expect: SELECT Code, V FROM dw.FactF ORDER BY 1
    rows: [[1, 11], [2, 20]]
  - expect: SELECT Code, V, IsDeleted FROM dw.DimD WHERE DKey > 0 ORDER BY Code, ValidFrom
    rows: [[1, 10, 0], [1, 11, 0], [2, 20, 0], [2, 21, 0], [2, 20, 0]]
