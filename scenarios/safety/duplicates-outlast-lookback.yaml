scenario: Rows that share a key stay rejected when the lookback holds only one of them
steps:
  - sql: |
      CREATE TABLE src.S (Code int, V int, M datetime2);
      INSERT src.S VALUES (1, 10, '2023-01-01'), (1, 11, '2023-06-01'), (2, 20, '2023-01-01');
  - model:
      warehouse: w
      systems: {far: {remote: true}}
      dimensions:
        D: &d {source: {table: src.S, changes: {watermark: M}}, key: Code, scd: 1, bad_rows: quarantine, columns: {Code: int, V: int}}
        Far: {<<: *d, source: {system: far, table: src.S, changes: {watermark: M}}}
  - load: 2024-01-01
  - load: 2024-01-02
  - expect: &rows SELECT Code, V FROM dw.DimD WHERE DKey > 0 UNION ALL SELECT Code, V FROM dw.DimFar WHERE FarKey > 0 ORDER BY 1
    rows: [[2, 20], [2, 20]]
  - expect: SELECT COUNT(*) FROM etl.Reject WHERE Status = 'open'
    rows: [[4]]
  - sql: DELETE src.S WHERE Code = 1 AND V = 10;
  - load: 2024-01-03
  - expect: *rows
    rows: [[1, 11], [1, 11], [2, 20], [2, 20]]
