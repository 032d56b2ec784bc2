scenario: A waiting row takes its own value, even NULL, and a version takes none from a row of another time
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10), Tier int, E datetime2, M datetime2);
      INSERT src.C VALUES (1, 'Oslo', 1, '2023-01-01', '2023-01-01'), (1, 'Bergen', NULL, '2024-06-01', '2023-01-01'),
                          (2, 'Rome', 2, '2023-01-01', '2023-01-01'), (2, 'Pisa', 3, '2023-06-01', '2023-01-01'),
                          (3, 'Bonn', 4, '2023-01-01', '2023-01-01'), (3, 'Ulm', 5, '2024-06-01', '2023-01-01'),
                          (4, 'Gent', 6, '2023-01-01', '2023-12-01');
  - model:
      warehouse: w
      dimensions:
        C: &c {source: {table: src.C, effective: E, changes: {watermark: M}}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}
  - load: 2024-01-01
  - sql: DELETE src.C WHERE Town IN ('Pisa', 'Bonn');
  - model: {warehouse: w, dimensions: {C: {<<: *c, columns: {Id: int, Town: varchar(10), Tier: int}}}}
  - load: 2024-02-01
  - load: 2024-07-01
  - expect: SELECT Town, Tier FROM dw.DimC WHERE CKey > 0 ORDER BY Id, ValidFrom
    rows: [[Oslo, 1], [Bergen, null], [Rome, 2], [Pisa, null], [Bonn, null], [Ulm, 5], [Gent, 6]]
