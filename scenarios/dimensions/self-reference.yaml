scenario: References to the same dimension, and in a cycle, never cascade versions
steps:
  - sql: |
      CREATE TABLE src.E (Id int, Title varchar(9), Boss int, Dept int);
      CREATE TABLE src.D (Id int, Name varchar(9), Head int);
      INSERT INTO src.E VALUES (1, 'chief', 1, 10), (2, 'lead', 1, 10), (3, 'clerk', 2, 10), (4, 'temp', 9, NULL);
      INSERT INTO src.D VALUES (10, 'sales', 2);
  - model:
      warehouse: w
      dimensions:
        E:
          source: {table: src.E}
          key: Id
          scd: 2
          columns: {Id: int, Title: varchar(9)}
          references: {Boss: {dimension: E, from: Boss}, Dept: {dimension: D, from: Dept}}
        D:
          source: {query: SELECT * FROM src.D}
          key: Id
          scd: 2
          compare: hash
          columns: {Id: int, Name: varchar(9)}
          references: {Head: {dimension: E, from: Head}}
  - load: 2024-01-01
  - sql: UPDATE src.E SET Title = Title + '+' WHERE Id IN (1, 2); UPDATE src.D SET Name = 'trade';
  - load: 2024-01-02
  - load: 2024-01-03
    with: [resync]
  - sql: UPDATE src.E SET Boss = 1 WHERE Id = 3; INSERT INTO src.E VALUES (9, 'found', NULL, NULL);
  - load: 2024-01-04
  - expect: |
      SELECT e.Id, e.Title, b.Title, d.Name, e.IsInferred FROM dw.DimE AS e
      JOIN dw.DimE AS b ON b.EKey = e.BossKey JOIN dw.DimD AS d ON d.DKey = e.DeptKey
      WHERE e.EKey <> -1 ORDER BY e.Id, e.ValidFrom
    rows: [[1, chief, chief, sales, 0], [1, chief+, chief+, trade, 0], [2, lead, chief, sales, 0], [2, lead+, chief+, trade, 0],
           [3, clerk, lead+, trade, 0], [3, clerk, chief+, trade, 0], [4, temp, found, ~, 0], [9, found, ~, ~, 0]]
  - expect: SELECT d.Name, e.Id FROM dw.DimD AS d JOIN dw.DimE AS e ON e.EKey = d.HeadKey WHERE d.DKey <> -1 ORDER BY d.ValidFrom
    rows: [[sales, 2], [trade, 2]]
