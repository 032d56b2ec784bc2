scenario: Undo is exact where foreign keys form a circle, with a cascade, junk, durable keys and waiting rows
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, Town varchar(10), Code varchar(10));
      CREATE TABLE src.S (Id int PRIMARY KEY, CId int, At datetime2, Amt int, Ch datetime2, Code varchar(10));
      INSERT src.C VALUES (1,'Oslo','a'),(2,'Rome','b');
      INSERT src.S VALUES (1,1,'2023-12-01',5,'2023-12-01','b'),(2,2,'2023-12-01',6,'2023-12-20','a');
  - sql: |
      CREATE TABLE src.R (Code varchar(10), Name varchar(10), Boss int);
      INSERT src.R VALUES ('a', 'A', 1), ('b', 'B', 2);
  - sql: |
      UPDATE src.S SET CId = 3 WHERE Id = 1;
  - model:
      warehouse: w
      dimensions:
        R: {source: {table: src.R}, key: Code, foreign_keys: true, scd: 2, durable_key: true, columns: {Code: varchar(10), Name: varchar(10)}, references: {Boss: {dimension: C, from: Boss}}}
        C: {source: {table: src.C}, key: Id, foreign_keys: true, scd: 2, durable_key: true, columns: {Id: int, Town: varchar(10)}, references: {R: {from: Code, cascade: true}}}
        J: {junk: true, columns: {Code: varchar(10)}}
      facts:
        S: {kind: revisioned, source: {table: src.S}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}, references: {J: J, R: {from: Code, as_of: At}, C: {from: CId, missing: unknown}}}
  - load: 2024-01-01
  - sql: |
      SELECT * INTO src.Was0 FROM dw.DimC;
      SELECT * INTO src.Was1 FROM dw.DimR;
      SELECT * INTO src.Was2 FROM dw.DimJ;
      SELECT * INTO src.Was3 FROM dw.FactS;
      SELECT * INTO src.Was4 FROM etl.WaitingFactS;
  - sql: |
      INSERT src.C VALUES (3, 'Pisa', 'c');
  - sql: |
      UPDATE src.C SET Town='Bergen' WHERE Id=1;
  - sql: |
      UPDATE src.R SET Name = 'AA' WHERE Code = 'a';
      INSERT src.R VALUES ('c', 'C', 3);
      UPDATE src.S SET Code = 'z', CId = 8 WHERE Id = 2;
  - load: 2024-01-02
  - load: 2024-01-03
    with: [rebuild=R]
  - load: 2024-01-04
    with: [rebuild=C]
  - load: 2024-01-05
    with: [rebuild=S]
  - sql: |
      DECLARE @RunId bigint = (SELECT RunId FROM etl.Run WHERE Clock = '2024-01-02');
      EXEC etl.Undo @RunId;
  - expect: SELECT (SELECT COUNT(*) FROM (SELECT * FROM src.Was0 EXCEPT SELECT * FROM dw.DimC) a), (SELECT COUNT(*) FROM (SELECT * FROM dw.DimC EXCEPT SELECT * FROM src.Was0) a)
    rows: [[0, 0]]
  - expect: SELECT (SELECT COUNT(*) FROM (SELECT * FROM src.Was1 EXCEPT SELECT * FROM dw.DimR) a), (SELECT COUNT(*) FROM (SELECT * FROM dw.DimR EXCEPT SELECT * FROM src.Was1) a)
    rows: [[0, 0]]
  - expect: SELECT (SELECT COUNT(*) FROM (SELECT * FROM src.Was2 EXCEPT SELECT * FROM dw.DimJ) a), (SELECT COUNT(*) FROM (SELECT * FROM dw.DimJ EXCEPT SELECT * FROM src.Was2) a)
    rows: [[0, 0]]
  - expect: SELECT (SELECT COUNT(*) FROM (SELECT * FROM src.Was3 EXCEPT SELECT * FROM dw.FactS) a), (SELECT COUNT(*) FROM (SELECT * FROM dw.FactS EXCEPT SELECT * FROM src.Was3) a)
    rows: [[0, 0]]
  - expect: SELECT (SELECT COUNT(*) FROM (SELECT * FROM src.Was4 EXCEPT SELECT * FROM etl.WaitingFactS) a), (SELECT COUNT(*) FROM (SELECT * FROM etl.WaitingFactS EXCEPT SELECT * FROM src.Was4) a)
    rows: [[0, 0]]
