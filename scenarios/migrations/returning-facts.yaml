scenario: Facts that return follow versions that came and merged meanwhile, gain columns, or are created again
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10), E datetime2);
      INSERT src.C VALUES (1, 'Oslo', '2023-01-01'), (2, 'Rome', '2023-01-01'), (2, 'Roma', '2023-03-01');
      CREATE TABLE src.S (RowId int, K int, Id int, At datetime2, Amount int, M datetime2);
      INSERT src.S VALUES (1, 1, 1, '2023-08-01', 5, '2023-01-01'), (2, 2, 2, '2023-08-01', 6, '2023-01-01'), (3, 3, 1, '2023-02-01', 7, '2023-12-01');
  - model:
      warehouse: w
      dimensions: &d
        C: {source: {table: src.C, effective: E}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}
      facts:
        S: &s {kind: revisioned, source: {table: src.S, changes: {watermark: M}, key: {RowId: int}}, grain: K, columns: {K: int, At: datetime2}, references: {C: {as_of: At}}}
        Dropped: *s
  - load: 2024-01-01
  - model: {warehouse: w, dimensions: *d}
  - sql: INSERT src.C VALUES (1, 'Bergen', '2023-06-01'); UPDATE src.C SET Town = 'Rome' WHERE Id = 2;
  - load: 2024-02-01
  - sql: DROP TABLE dw.FactDropped;
  - model:
      warehouse: w
      dimensions: *d
      facts:
        S: &more {<<: *s, columns: {K: int, At: datetime2, Amount: int}}
        Dropped: *more
  - load: 2024-03-01
  - expect: SELECT f.K, f.Revision, f.Amount, d.Town FROM dw.FactS f LEFT JOIN dw.DimC d ON d.CKey = f.CKey ORDER BY f.K
    rows: &rows [[1, 1, 5, Bergen], [2, 1, 6, Rome], [3, 1, 7, Oslo]]
  - expect: SELECT f.K, f.Revision, f.Amount, d.Town FROM dw.FactDropped f LEFT JOIN dw.DimC d ON d.CKey = f.CKey ORDER BY f.K
    rows: *rows
