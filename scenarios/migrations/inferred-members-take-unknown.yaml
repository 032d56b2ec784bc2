scenario: An inferred member takes the unknown value of a new column
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, Town varchar(10), Code varchar(10));
      CREATE TABLE src.S (Id int PRIMARY KEY, CId int, At datetime2, Amt int, Ch datetime2, Code varchar(10));
      INSERT src.C VALUES (1,'Oslo','a'),(2,'Rome','b');
      INSERT src.S VALUES (1,1,'2023-12-01',5,'2023-12-01','b'),(2,2,'2023-12-01',6,'2023-12-20','a');
  - sql: |
      UPDATE src.S SET CId = 3 WHERE Id = 1;
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Code: varchar(10)}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId}}}
  - load: 2024-01-01
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Code: varchar(10), Zone: {type: varchar(10), from: Code, unknown: n/a}}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId}}}
  - load: 2024-01-02
  - expect: SELECT Id, Zone FROM dw.DimC WHERE CKey > 0 ORDER BY Id
    rows: [[1, a], [2, b], [3, n/a]]
