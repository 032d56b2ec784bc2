scenario: Older versions of dated history get a new column and a new reference from the source
steps:
  - sql: |
      CREATE TABLE src.R (RepId int); INSERT src.R VALUES (1);
      CREATE TABLE src.C (Id int, Town varchar(10), Tier int, RepId int, E datetime2);
      INSERT src.C VALUES (1, 'Oslo', 1, 7, '2023-01-01'), (1, 'Oslo', 2, 7, '2023-02-01'), (1, 'Rome', 3, 1, '2023-03-01'), (1, 'Ulm', 4, 1, '2023-04-01');
  - model:
      warehouse: w
      dimensions:
        Rep: &rep {source: {table: src.R}, key: RepId, scd: 1, columns: {RepId: int}}
        C: &c {source: {table: src.C, effective: E}, key: Id, scd: 2, compare: hash, columns: {Id: int, Town: varchar(10)}}
  - load: 2024-01-01
  - sql: DELETE src.C WHERE Town = 'Rome';
  - model: {warehouse: w, dimensions: {Rep: *rep, C: {<<: *c, columns: {Id: int, Town: varchar(10), Tier: int}, references: {Rep: Rep}}}}
  - load: 2024-02-01
  - sql: INSERT src.C VALUES (1, 'Bonn', 5, 1, '2024-02-15');
  - load: 2024-03-01
  - expect: SELECT c.Town, c.Tier, r.RepId FROM dw.DimC c JOIN dw.DimRep r ON r.RepKey = c.RepKey WHERE c.Id = 1 ORDER BY c.ValidFrom
    rows: [[Oslo, 2, 7], [Rome, null, null], [Ulm, 4, 1], [Bonn, 5, 1]]
