scenario: A range that reads a row ahead of capture does not make its history run backwards
needs: [cdc]
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, Town varchar(10), Code varchar(10));
      CREATE TABLE src.S (Id int PRIMARY KEY, CId int, At datetime2, Amt int, Ch datetime2, Code varchar(10));
      INSERT src.C VALUES (1,'Oslo','a'),(2,'Rome','b');
      INSERT src.S VALUES (1,1,'2023-12-01',5,'2023-12-01','b'),(2,2,'2023-12-01',6,'2023-12-20','a');
  - sql: |
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'S', @role_name = NULL;
  - model:
      warehouse: w
      facts:
        S: {kind: revisioned, source: {table: src.S, changes: cdc}, deletes: remove, grain: Id, columns: {Id: int, At: datetime2, Amt: int}}
  - load: now
  - load: now
  - sql: |
      UPDATE src.S SET Amt = 7;
  - sql: |
      UPDATE src.S SET Amt = 8;
  - load: now
    with: [resync, only=S, "range=Id:1..1"]
    capture: false
  - load: now
  - expect: SELECT Amt FROM dw.FactS WHERE Id = 1 ORDER BY Revision DESC OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY
    rows: [[8]]
  - expect: SELECT COUNT(*) FROM dw.FactS AS a JOIN dw.FactS AS b ON b.Id = a.Id AND b.Revision > a.Revision AND b.Amt <= a.Amt
    rows: [[0]]
  - expect: SELECT Amt FROM dw.FactS WHERE Id = 2 ORDER BY Revision
    rows: [[6], [7], [8]]
