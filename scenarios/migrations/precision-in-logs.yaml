scenario: More precision reaches the log of dated history and the rows of a total
steps:
  - sql: |
      CREATE TABLE src.P (Id int, Price decimal(12,4), E date, M datetime2);
      INSERT src.P VALUES (1, 1.1111, '2023-01-01', '2023-01-01'), (1, 2.2222, '2023-06-01', '2023-06-01'), (1, 2.2222, '2024-06-01', '2023-06-01');
      CREATE TABLE src.L (RowId int, K int, Rate decimal(12,4), Amount decimal(12,4), M datetime2);
      INSERT src.L VALUES (1, 1, 0.1234, 1.0011, '2023-01-01'), (2, 1, 0.1234, 2.0022, '2023-02-01');
  - model:
      warehouse: w
      dimensions:
        P: &p {source: {table: src.P, effective: E, changes: {watermark: M}}, key: Id, scd: 2, columns: {Id: int, Price: "decimal(10,2)"}}
      facts:
        L: &l
          kind: revisioned
          source: {table: src.L, changes: {watermark: M}, key: {RowId: int}}
          deletes: keep
          grain: K
          columns: {K: int, Rate: "decimal(10,2)", Amount: {type: "decimal(10,2)", aggregate: sum}}
  - load: 2024-01-01
  - sql: DELETE src.L WHERE RowId = 1;
  - model:
      warehouse: w
      dimensions:
        P: {<<: *p, columns: {Id: int, Price: "decimal(12,4)"}}
      facts:
        L: {<<: *l, columns: {K: int, Rate: "decimal(12,4)", Amount: {type: "decimal(12,4)", aggregate: sum}}}
  - load: 2024-02-01
  - load: 2024-07-01
  - expect: SELECT Price FROM dw.DimP WHERE Id = 1 ORDER BY ValidFrom
    rows: [[1.1111], [2.2222]]
  - expect: SELECT Revision, Rate, Amount FROM dw.FactL
    rows: [[1, 0.1234, 3.0033]]
