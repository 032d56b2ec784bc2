scenario: A fact that was away while its dimension was rebuilt points at rows that exist
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, Town varchar(10), Code varchar(10));
      CREATE TABLE src.S (Id int PRIMARY KEY, CId int, At datetime2, Amt int, Ch datetime2, Code varchar(10));
      INSERT src.C VALUES (1,'Oslo','a'),(2,'Rome','b');
      INSERT src.S VALUES (1,1,'2023-12-01',5,'2023-12-01','b'),(2,2,'2023-12-01',6,'2023-12-20','a');
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Code: varchar(10)}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId, as_of: At}}}
        N: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: 'NULLIF(CId, 2)', nullable: true}}}
  - load: 2024-01-01
  - sql: |
      UPDATE src.C SET Town='Bergen' WHERE Id=1;
  - load: 2024-01-02
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Code: varchar(10)}}
  - load: 2024-01-03
  - load: 2024-01-04
    with: [rebuild=C]
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10), Code: varchar(10)}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: CId, as_of: At}}}
        N: {kind: transaction, source: {table: src.S, changes: {watermark: Ch}}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {C: {from: 'NULLIF(CId, 2)', nullable: true}}}
  - load: 2024-01-05
  - expect: SELECT f.Id, c.Id, c.Town FROM dw.FactS f LEFT JOIN dw.DimC c ON c.CKey = f.CKey ORDER BY f.Id
    rows: [[1, 1, Bergen], [2, 2, Rome]]
  - expect: SELECT f.Id, c.Town FROM dw.FactN f LEFT JOIN dw.DimC c ON c.CKey = f.CKey WHERE f.CKey IS NOT NULL
    rows: [[1, Bergen]]
