scenario: A dimension's reference follows the other's versions, opens versions with it, or is always current
steps:
  - sql: |
      CREATE TABLE src.Team (Id int, Name varchar(9)); INSERT src.Team VALUES (1, 'red');
      CREATE TABLE src.Staff (Id int, Title varchar(9), Team int, Boss int);
      INSERT src.Staff VALUES (1, 'head', 1, NULL), (2, 'lead', 1, 1), (3, 'hand', 1, 2);
      CREATE TABLE src.Shift (Id int, At datetime2); INSERT src.Shift VALUES (3, '20240115'), (3, '20240215');
  - model:
      warehouse: w
      dimensions:
        Team: {source: {table: src.Team}, key: Id, scd: 2, columns: {Id: int, Name: varchar(9)}}
        Staff:
          source: {table: src.Staff}
          key: Id
          scd: 2
          foreign_keys: true
          columns: {Id: int, Title: varchar(9)}
          references: {Team: {from: Team}, Now: {dimension: Team, from: Team, scd: 1}}
        Tree:
          source: {table: src.Staff}
          key: Id
          scd: 2
          durable_key: true
          foreign_keys: true
          columns: {Id: int, Title: varchar(9)}
          references: {Boss: {dimension: Tree, from: Boss, cascade: true}}
      facts:
        Shift: {kind: transaction, deletes: keep, source: {table: src.Shift}, grain: [Tree, At], columns: {At: datetime2}, references: {Tree: {as_of: At}}}
  - load: 2024-01-01
  - sql: UPDATE src.Team SET Name = 'blue'; UPDATE src.Staff SET Title = 'chief' WHERE Id = 1; INSERT src.Staff VALUES (4, 'new', 1, 2);
  - load: 2024-02-01
    with: [only=Team, only=Staff, only=Tree]
  - expect: |
      SELECT s.Id, s.Title, t.Name, n.Name FROM dw.DimStaff AS s
      JOIN dw.DimTeam AS t ON t.TeamKey = s.TeamKey JOIN dw.DimTeam AS n ON n.TeamKey = s.NowKey
      WHERE s.Id < 3 ORDER BY s.Id, s.ValidFrom
    rows: [[1, head, red, blue], [1, chief, blue, blue], [2, lead, blue, blue]]
  - expect: |
      SELECT f.At, top1.Title FROM dw.FactShift AS f JOIN dw.DimTree AS me ON me.TreeKey = f.TreeKey
      JOIN dw.DimTree AS boss ON boss.TreeKey = me.BossKey JOIN dw.DimTree AS top1 ON top1.TreeKey = boss.BossKey ORDER BY 1
    rows: [[2024-01-15, head], [2024-02-15, chief]]
  - load: 2024-02-02
  - expect: SELECT Id, COUNT(*), COUNT(DISTINCT TreeDurableKey) FROM dw.DimTree WHERE Id > 0 GROUP BY Id ORDER BY Id
    rows: [[1, 2, 1], [2, 2, 1], [3, 2, 1], [4, 1, 1]]
  - expect: SELECT COUNT(*) FROM dw.DimTreeCurrent AS t JOIN dw.DimTreeCurrent AS b ON b.TreeKey = t.BossKey AND b.TreeDurableKey = t.BossDurableKey
    rows: [[3]]
  - sql: EXEC etl.Undo;
  - expect: SELECT (SELECT COUNT(*) FROM dw.DimTree WHERE IsCurrent = 1 AND Id > 0), (SELECT COUNT(*) FROM dw.DimTree WHERE Id > 0), (SELECT COUNT(DISTINCT TreeKey) FROM dw.FactShift)
    rows: [[3, 3, 1]]
