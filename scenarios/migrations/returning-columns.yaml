scenario: Columns that return keep their history, may be wider, and catch up with the source
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(20), Phone varchar(10), Mail varchar(10), Tier int, M datetime2);
      INSERT src.C VALUES (1, 'Oslo', 'p', 'm', 1, '2023-01-01'), (2, 'Rome', 'q', 'n', 1, '2023-01-01'), (3, 'Bonn', 'r', 'o', 1, '2023-01-01');
  - model:
      warehouse: w
      dimensions:
        C: &c
          source: {table: src.C, changes: {watermark: M}}
          key: Id
          scd: 2
          compare: hash
          columns: {Id: int, Town: {type: varchar(6), scd: 6}, Phone: {type: varchar(10), scd: 1}, Mail: {type: varchar(10), scd: 3}, Tier: int}
  - load: 2024-01-01
  - model: {warehouse: w, dimensions: {C: {<<: *c, columns: {Id: int, Tier: int}}}}
  - sql: |
      UPDATE src.C SET Town = 'Trondheim', Phone = 'pp', Mail = 'mm', M = '2024-01-10' WHERE Id = 1;
      UPDATE src.C SET Tier = 2, M = '2024-01-20' WHERE Id > 1;
  - load: 2024-02-01
  - sql: DELETE src.C WHERE Id = 3;
  - model:
      warehouse: w
      dimensions:
        C:
          <<: *c
          columns:
            Id: int
            Town: {type: varchar(20), scd: 6}
            Tel: {type: varchar(10), scd: 1, from: Phone, renamed_from: Phone}
            Mail: {type: varchar(10), scd: 3}
            Tier: int
  - load: 2024-03-01
  - expect: SELECT Id, Town, CurrentTown, Tel, Mail, PreviousMail, Tier FROM dw.DimC WHERE CKey > 0 ORDER BY Id, ValidFrom
    rows:
      - [1, Oslo, Trondheim, pp, mm, m, 1]
      - [1, Trondheim, Trondheim, pp, mm, m, 1]
      - [2, Rome, Rome, q, n, null, 1]
      - [2, Rome, Rome, q, n, null, 2]
      - [3, Bonn, null, r, o, null, 1]
      - [3, null, null, r, o, null, 2]
