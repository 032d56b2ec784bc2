scenario: No rollback, bad backfilled value or move to another table brings an erased value back
steps:
  - sql: |
      CREATE TABLE src.P (Id int, Email varchar(30), Town varchar(10), Tel varchar(30), N int);
      INSERT src.P VALUES (1, 'secret', 'Oslo', 'secret-and-too-long', 1), (2, 'b', 'Rome', '1', 2);
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Email: {type: varchar(30), personal: false}}}
  - load: 2024-01-01
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Email: {type: varchar(30), personal: true}}}
  - load: 2024-01-02
  - sql: |
      EXEC etl.Erase N'DimP', N'1';
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Email: {type: varchar(30), personal: false}}}
  - load: 2024-01-03
    fails: [erased members, Email]
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Email: {type: varchar(30), personal: true}, N: int, Tel: {type: varchar(5), personal: true}}}
  - load: 2024-01-04
  - expect: SELECT Email, N, Tel FROM dw.DimP WHERE Id = 1
    rows: [[null, 1, null]]
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P}, table: DimP2, key: [Id, Town], scd: 2, columns: {Id: int, Town: varchar(10), Email: {type: varchar(30), personal: true}, N: int, Tel: {type: varchar(5), personal: true}}}
  - load: 2024-01-05
    fails: [another key]
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P}, table: DimP2, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Email: {type: varchar(30), personal: true}, N: int, Tel: {type: varchar(5), personal: true}}}
  - load: 2024-01-06
  - expect: SELECT Id, Email FROM dw.DimP2 WHERE PKey > 0 ORDER BY Id
    rows: [[1, null], [2, b]]
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P}, table: DimP2, checks: {Total: {reconcile: [N]}}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Email: {type: varchar(30), personal: true}, N: {type: int, personal: true}}}
  - load: 2024-01-07
    fails: [adds up a personal column]
  - model:
      warehouse: w
      dimensions:
        P: {source: {table: src.P}, table: DimP2, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Email: {type: varchar(30), personal: true}, N: int, Tel: {type: varchar(5), personal: true}}}
  - load: 2024-01-08
