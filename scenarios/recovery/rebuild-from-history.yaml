scenario: After a rebuild from a temporal table, a fact without a time points at the current version
needs: [temporal]
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, Town varchar(10), Code varchar(10),
          F datetime2 GENERATED ALWAYS AS ROW START, T datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (F, T))
      WITH (SYSTEM_VERSIONING = ON);
      CREATE TABLE src.S (Id int PRIMARY KEY, CId int, At datetime2, Amt int, Ch datetime2);
      INSERT src.C (Id, Town) VALUES (1, 'Oslo');
      INSERT src.S VALUES (1, 1, '2023-12-01', 5, '2023-12-01');
  - sql: |
      UPDATE src.C SET Town='Bergen' WHERE Id=1;
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C, changes: temporal}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Code: varchar(10)}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId}}}
  - load: now
  - load: now
    with: [rebuild=C]
  - expect: SELECT f.Id, c.Id, c.Town FROM dw.FactS f LEFT JOIN dw.DimC c ON c.CKey = f.CKey ORDER BY f.Id
    rows: [[1, 1, Bergen]]
  - sql: |
      EXEC etl.Undo;
  - expect: SELECT f.Id, c.Id, c.Town FROM dw.FactS f LEFT JOIN dw.DimC c ON c.CKey = f.CKey ORDER BY f.Id
    rows: [[1, 1, Bergen]]
