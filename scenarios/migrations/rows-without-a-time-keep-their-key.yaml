scenario: A row whose new as_of column stays NULL keeps its version, and one with no time in the source follows the current one
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10)); INSERT src.C VALUES (1, 'Oslo');
      CREATE TABLE src.S (K int, Id int, At datetime2, M datetime2);
      INSERT src.S VALUES (1, 1, '2023-02-01', '2023-01-01'), (2, 1, NULL, '2023-01-01'), (3, 1, '2023-02-01', '2023-12-01');
  - model:
      warehouse: w
      dimensions: &d {C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}}
      facts:
        S: &s {kind: transaction, source: {table: src.S, changes: {watermark: M}}, deletes: keep, grain: K, columns: {K: int}, references: {C: C}}
  - load: 2024-01-01
  - sql: DELETE src.S WHERE K = 1;
  - model: {warehouse: w, dimensions: *d, facts: {S: {<<: *s, columns: {K: int, At: datetime2}, references: {C: {as_of: At}}}}}
  - load: 2024-02-01
  - sql: UPDATE src.C SET Town = 'Bergen';
  - load: 2024-03-01
  - expect: SELECT f.K, d.Town FROM dw.FactS f JOIN dw.DimC d ON d.CKey = f.CKey ORDER BY f.K
    rows: [[1, Oslo], [2, Bergen], [3, Oslo]]
