scenario: Rows that wait for a member get it after their fact has been away, or has come to infer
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
        S: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId, missing: unknown}}}
        R: {kind: revisioned, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId, missing: unknown}}}
  - load: 2024-01-01
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Code: varchar(10)}}
      facts:
        R: {kind: revisioned, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId}}}
  - load: 2024-01-02
  - sql: |
      INSERT src.C VALUES (3, 'Pisa', 'c');
  - load: 2024-01-03
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Code: varchar(10)}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId, missing: unknown}}}
        R: {kind: revisioned, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId}}}
  - load: 2024-01-04
  - expect: SELECT f.Id, c.Id, c.Town FROM dw.FactS f LEFT JOIN dw.DimC c ON c.CKey = f.CKey ORDER BY f.Id
    rows: [[1, 3, Pisa], [2, 2, Rome]]
  - expect: SELECT f.Id, c.Id, c.Town FROM dw.FactR f LEFT JOIN dw.DimC c ON c.CKey = f.CKey ORDER BY f.Id
    rows: [[1, 3, Pisa], [2, 2, Rome]]
