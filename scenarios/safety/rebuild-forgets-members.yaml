scenario: A rebuild keeps the keys of members, infers those that facts still need, and refuses an empty source
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(9), E datetime2);
      INSERT src.C VALUES (1, 'Oslo', '2023-01-01'), (1, 'Bath', '2023-02-01'), (2, 'Rome', '2023-01-01'), (3, 'Linz', '2023-01-01');
      CREATE TABLE src.S (SaleId int, Id int, At date); INSERT src.S VALUES (1, 1, '2023-03-01'), (2, 2, '2023-03-01');
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C, effective: E}, key: Id, scd: 2, columns: {Id: int, Town: varchar(9)}}
      facts:
        S: {kind: transaction, source: {table: src.S}, deletes: keep, grain: SaleId, columns: {SaleId: int, At: date}, references: {C: {as_of: At}}}
  - load: 2024-01-01
  - sql: SELECT CKey INTO src.First FROM dw.DimC WHERE Town = 'Oslo'; DELETE src.C;
  - {load: 2024-01-02, with: [rebuild=C], fails: [mass delete]}
  - sql: INSERT src.C VALUES (1, 'Oslo', '2023-01-01');
  - {load: 2024-01-02, with: [rebuild=C]}
  - expect: SELECT d.Id, d.Town, d.IsInferred, f.SaleId FROM dw.DimC AS d LEFT JOIN dw.FactS AS f ON f.CKey = d.CKey WHERE d.CKey > 0 ORDER BY 1
    rows: [[1, Oslo, 0, 1], [2, ~, 1, 2]]
  - expect: SELECT Town FROM dw.DimC WHERE CKey IN (SELECT CKey FROM src.First)
    rows: [[Oslo]]
  - sql: DELETE etl.ObservedDimC;
  - {load: 2024-01-03, fails: [ObservedDimC, --rebuild]}
  - {load: 2024-01-03, with: [rebuild=C]}
