scenario: A sale at the very start of an external version takes it, and overlapping versions stop the load
audit: false
steps:
  - sql: |
      CREATE TABLE dbo.DimC (CKey int PRIMARY KEY, Id int, ValidFrom datetime, ValidTo datetime);
      INSERT dbo.DimC VALUES (-1, NULL, '19000101', NULL), (1, 1, '20230101', '2023-06-01T12:00:00.003'), (2, 1, '2023-06-01T12:00:00.003', NULL);
      CREATE TABLE src.S (SaleId int, Id int, At datetime); INSERT src.S VALUES (1, 1, '2023-06-01T12:00:00.003'), (2, 1, '2023-06-01T12:00:00');
  - model:
      warehouse: w
      dimensions:
        C: {external: true, table: dbo.DimC, key: Id, scd: 2, columns: {Id: int}}
      facts:
        S: {kind: transaction, source: {table: src.S}, deletes: remove, grain: SaleId, columns: {SaleId: int, At: datetime}, references: {C: {as_of: At}}}
  - load: 2024-01-01
  - expect: SELECT CKey FROM dw.FactS ORDER BY SaleId
    rows: [[2], [1]]
  - sql: UPDATE dbo.DimC SET ValidTo = '20230701' WHERE CKey = 1;
  - {load: 2024-01-02, fails: [overlap, DimC]}
