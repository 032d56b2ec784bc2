scenario: A resync trusts no stored hash, and the hash covers all of a money's decimals
steps:
  - sql: CREATE TABLE src.P (Id int, Price money); INSERT src.P VALUES (1, 1.2301), (2, 5);
  - model:
      warehouse: w
      dimensions:
        P: {source: {query: SELECT * FROM src.P}, key: Id, scd: 2, compare: hash, columns: {Id: int, Price: money}}
      facts:
        F: {kind: transaction, source: {query: SELECT * FROM src.P}, deletes: remove, grain: Id, compare: hash, columns: {Id: int, Price: money}}
  - load: 2024-01-01
  - sql: |
      UPDATE src.P SET Price = 1.2302 WHERE Id = 1;
      UPDATE dw.DimP SET RowHash = 0x01 WHERE Id = 2;
      UPDATE dw.FactF SET Price = 6 WHERE Id = 2;
  - {load: 2024-01-02, with: [resync]}
  - expect: SELECT Id, Price FROM dw.DimP WHERE PKey > 0 ORDER BY Id, ValidFrom
    rows: [[1, 1.2301], [1, 1.2302], [2, 5]]
  - expect: SELECT Price FROM dw.FactF ORDER BY Id
    rows: [[1.2302], [5]]
