scenario: A table loads after the tables that its SQL reads, and those that `after` names
steps:
  - sql: |
      CREATE TABLE src.Bill (Id int PRIMARY KEY, Desk int, Net int);
      CREATE TABLE src.Desk (Id int PRIMARY KEY);
      CREATE TABLE src.Seen (Net int);
      INSERT src.Desk VALUES (1), (2);
      INSERT src.Bill VALUES (1, 1, 10);
  - model:
      warehouse: w
      dimensions:
        ByFrom:
          source: {table: src.Desk}
          key: Id
          scd: 1
          columns:
            Id: int
            Net: {type: int, from: (SELECT SUM(b.Net) FROM dw.FactBillCurrent AS b WHERE b.Desk = Desk.Id)}
        ByWhere:
          source: {table: src.Desk, where: "Id IN (SELECT Desk FROM [DW].[factbill])"}
          key: Id
          scd: 1
          columns: {Id: int}
        ByHook:
          source: {table: src.Desk}
          hooks: {before: DELETE FROM src.Seen; INSERT src.Seen SELECT SUM(Net) FROM dw.FactBillCurrent}
          key: Id
          scd: 1
          columns: {Id: int}
        Stated:
          source: {query: "SELECT 1 AS Id, Net FROM src.Seen"}
          after: [ByHook]
          key: Id
          scd: 1
          columns: {Id: int, Net: int}
      facts:
        Bill:
          kind: revisioned
          source: {table: src.Bill}
          grain: Id
          deletes: remove
          columns: {Id: int, Desk: int, Net: int}
  - load: 2024-01-01
  - sql: INSERT src.Bill VALUES (2, 2, 5)
  - load: 2024-01-02
  - expect: |
      SELECT (SELECT SUM(Net) FROM dw.DimByFrom), (SELECT COUNT(Id) FROM dw.DimByWhere), (SELECT SUM(Net) FROM dw.DimStated)
    rows: [[15, 2, 15]]
