scenario: A code that moves to another member is followed by the rows of the same load
steps:
  - sql: |
      CREATE TABLE src.P (Id int, Code varchar(5), Boss varchar(5), At datetime2); INSERT src.P VALUES (1, 'B', NULL, '20231201');
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P, changes: {watermark: At}}, key: Id, scd: 2, columns: {Id: int, Code: varchar(5)}, references: {Boss: {dimension: P, from: Boss, by: Code}}}
  - load: 2024-01-01
  - sql: UPDATE src.P SET Code = 'Z', At = '20240102'; INSERT src.P VALUES (2, 'B', NULL, '20240102'), (3, 'C', 'B', '20240102');
  - load: 2024-01-02
  - expect: SELECT b.Id FROM dw.DimPCurrent AS p JOIN dw.DimP AS b ON b.PKey = p.BossKey WHERE p.Id = 3
    rows: [[2]]
