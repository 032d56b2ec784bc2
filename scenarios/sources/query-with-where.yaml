scenario: A snapshot and a rowversion feed see a row leave the `where` beside a query
needs: [sqlserver]
steps:
  - sql: |
      CREATE TABLE src.Head (Id int PRIMARY KEY, IsVoid bit, Version rowversion);
      CREATE TABLE src.Line (Id int PRIMARY KEY, Head int);
      INSERT src.Head (Id, IsVoid) VALUES (1, 0), (2, 0), (3, 1);
      INSERT src.Line VALUES (10, 1), (20, 2), (30, 3);
  - model:
      warehouse: w
      facts:
        Whole: &fact
          kind: transaction
          source: &source
            query: |
              WITH h AS (SELECT * FROM src.Head)
              SELECT l.Id, h.IsVoid, h.Version FROM src.Line AS l JOIN h ON h.Id = l.Head
            where: IsVoid = 0 OR Id < 0
          grain: Id
          deletes: remove
          columns: {Id: int}
        Fed: {<<: *fact, source: {<<: *source, changes: {rowversion: Version}}}
  - load: 2024-01-01
  - expect: &ids SELECT w.Id, f.Id FROM dw.FactWhole AS w FULL JOIN dw.FactFed AS f ON f.Id = w.Id ORDER BY w.Id
    rows: [[10, 10], [20, 20]]
  - sql: UPDATE src.Head SET IsVoid = CASE WHEN Id = 2 THEN 1 ELSE 0 END WHERE Id > 1
  - load: 2024-01-02
  - expect: *ids
    rows: [[10, 10], [30, 30]]
