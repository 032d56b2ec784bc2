scenario: Tables, queries, filters and watermarks read another database, and a failure leaves the connection at home
steps:
  - sql: CREATE DATABASE ElsewhereErp
  - sql: |
      USE ElsewhereErp
      GO
      CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name nvarchar(50), Per int, ModifiedAt datetime2);
      CREATE TABLE dbo.Hidden (Id int);
      INSERT INTO dbo.Item VALUES (1, N'O''Neil', 1, '2024-01-01T00:00:00.123456'), (2, N'Tea', 1, '2024-01-01');
      INSERT INTO dbo.Hidden VALUES (2);
  - sql: CREATE TABLE dbo.Hidden (Id int); INSERT INTO dbo.Hidden VALUES (1);
  - model:
      warehouse: w
      systems: {erp: {database: ElsewhereErp}}
      dimensions:
        Plain: {source: {system: erp, table: dbo.Item}, key: Id, scd: 2, columns: {Id: int, Name: varchar(9)}}
        Filtered:
          source: {system: erp, table: dbo.Item, where: Id NOT IN (SELECT Id FROM dbo.Hidden), changes: {watermark: ModifiedAt}}
          key: Id
          scd: 1
          columns: {Id: int, Name: nvarchar(9)}
        Queried:
          source:
            system: erp
            query: WITH shown AS (SELECT i.* FROM Item AS i INNER JOIN Hidden AS h ON h.Id = i.Id) SELECT Id, Name, 6 / Per AS Part, ModifiedAt FROM shown
            changes: {watermark: ModifiedAt}
          key: Id
          scd: 1
          columns: {Id: int, Name: nvarchar(9), Part: int}
        Spelled:
          source: {query: "SELECT i.Id, i.Name FROM ElsewhereErp.dbo.Item AS i INNER JOIN dbo.Hidden AS h ON h.Id = i.Id"}
          key: Id
          scd: 1
          columns: {Id: int, Name: nvarchar(9)}
  - load: 2024-01-02
  - sql: UPDATE ElsewhereErp.dbo.Item SET Name = N'Much too long', Per = 0, ModifiedAt = '2024-01-03';
  - load: 2024-01-04
    fails: ["DimPlain: 2 bad row(s)", "DimFiltered: 1 bad row(s)", "by zero", "DimSpelled: 1 bad row(s)"]
  - expect: SELECT COUNT(*) FROM etl.LoadLog WHERE Status = 'failed'
    rows: [[4]]
  - sql: UPDATE ElsewhereErp.dbo.Item SET Name = CONCAT(N'Mug ', Id), Per = 2, ModifiedAt = '2024-01-05';
  - load: 2024-01-06
  - sql: UPDATE ElsewhereErp.dbo.Item SET Name = N'Unstamped', ModifiedAt = '2023-01-01' WHERE Id = 2;
  - load: 2024-01-07
  - expect: SELECT Id, Name FROM dw.DimPlain WHERE PlainKey > 0 ORDER BY Id, ValidFrom
    rows: [[1, "O'Neil"], [1, Mug 1], [2, Tea], [2, Mug 2], [2, Unstamped]]
  - expect: SELECT Id, Name FROM dw.DimFiltered WHERE FilteredKey > 0
    rows: [[1, Mug 1]]
  - expect: SELECT Id, Name, Part FROM dw.DimQueried WHERE QueriedKey > 0
    rows: [[2, Mug 2, 3]]
  - expect: SELECT Id, Name FROM dw.DimSpelled WHERE SpelledKey > 0
    rows: [[1, Mug 1]]
