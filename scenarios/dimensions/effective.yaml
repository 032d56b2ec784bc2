scenario: Dated rows wait until due, can be withdrawn, corrected and retracted, and merged versions hand on their rows
steps:
  - sql: |
      CREATE TABLE src.P (Id int, Since date, Band char(1), Name varchar(9), Born int);
      CREATE TABLE src.S (Id int, P int, At date);
      INSERT INTO src.P VALUES (1, '2024-01-01', 'a', 'one', 1), (1, '2024-02-01', 'b', 'two', 2), (1, '2024-06-01', 'c', 'due', 3),
                               (1, '2024-07-01', 'd', 'withdrawn', 4), (2, '2024-06-01', 'x', 'later', 5);
      INSERT INTO src.S VALUES (1, 1, '2024-02-10'), (2, 1, NULL), (3, 2, '2024-01-01');
  - model:
      warehouse: w
      dimensions:
        P:
          source: {table: src.P, effective: Since}
          key: Id
          scd: 2
          columns: {Id: int, Band: {type: char(1), scd: 6}, Name: {type: varchar(9), scd: 1}, Born: {type: int, scd: 0}}
      facts:
        S:
          kind: revisioned
          source: {table: src.S}
          grain: Id
          deletes: keep
          foreign_keys: true
          columns: {Id: int, At: date}
          references: {Then: {dimension: P, from: P, as_of: At}, Now: {dimension: P, from: P}}
  - load: 2024-03-01
  - expect: &versions SELECT Id, Band, CurrentBand, Name, Born, ValidFrom, IsInferred FROM dw.DimP WHERE PKey <> -1 ORDER BY Id, ValidFrom
    rows: [[1, a, b, two, 1, 0001-01-01, 0], [1, b, b, two, 1, 2024-02-01, 0], [2, ~, ~, ~, ~, 0001-01-01, 1]]
  - sql: DELETE FROM src.P WHERE Band IN ('a', 'd'); UPDATE src.S SET P = 2 WHERE Id = 1;
  - load: 2024-04-01
  - load: 2024-08-01
  - expect: *versions
    rows: [[1, a, c, due, 1, 0001-01-01, 0], [1, b, c, due, 1, 2024-02-01, 0], [1, c, c, due, 1, 2024-06-01, 0], [2, x, x, later, 5, 0001-01-01, 0]]
  - expect: &links |
      SELECT f.Id, t.Band, n.Band FROM dw.FactS AS f LEFT JOIN dw.DimP AS t ON t.PKey = f.ThenKey
      LEFT JOIN dw.DimP AS n ON n.PKey = f.NowKey ORDER BY f.Id, f.Revision
    rows: [[1, b, b], [1, x, x], [2, c, b], [3, x, x]]
  # The correction makes the second version equal to the first.
  - sql: UPDATE src.P SET Band = 'a' WHERE Band = 'b';
  - load: 2024-08-02
  - expect: *links
    rows: [[1, a, a], [1, x, x], [2, c, a], [3, x, x]]
  - sql: UPDATE src.P SET Since = '2024-07-15' WHERE Band = 'c'; UPDATE src.P SET Since = '2024-09-01' WHERE Id = 2;
  - load: 2024-08-03
    with: [rebuild=P]
  # Nothing that is due is known of the second member now, so it is as it was before its row came.
  - expect: *versions
    rows: [[1, a, c, due, 2, 0001-01-01, 0], [1, c, c, due, 2, 2024-07-15, 0], [2, ~, ~, ~, ~, 0001-01-01, 1]]
  - load: 2024-09-01
  - expect: *links
    rows: [[1, a, a], [1, x, x], [2, c, a], [3, x, x]]
  - sql: INSERT INTO src.P VALUES (1, NULL, 'z', NULL, NULL);
  - load: 2024-09-02
    fails: [DimP, Since]
