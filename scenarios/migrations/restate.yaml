scenario: A restated column overwrites the current version and opens none
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10), Tier varchar(10), Phone varchar(10), Born varchar(10), M datetime2);
      INSERT src.C VALUES (1, 'oslo', 'a', 'p', 'x', '2023-01-01'), (2, 'rome', 'b', 'q', 'y', '2023-01-01');
  - model:
      warehouse: w
      dimensions:
        C: &c
          source: {table: src.C, changes: {watermark: M}}
          key: Id
          scd: 2
          compare: hash
          columns: {Id: int, Town: {type: varchar(10), scd: 6}, Phone: {type: varchar(10), scd: 3}, Born: {type: varchar(10), scd: 0}}
  - load: 2024-01-01
  - sql: UPDATE src.C SET Town = 'bergen', Phone = 'r', M = '2024-01-15' WHERE Id = 1;
  - load: 2024-02-01
  - model:
      warehouse: w
      dimensions:
        C:
          <<: *c
          columns:
            Id: int
            Town: {type: varchar(10), scd: 6, from: UPPER(Town)}
            Phone: {type: varchar(10), scd: 3, from: UPPER(Phone)}
            Born: {type: varchar(10), scd: 0, from: UPPER(Born)}
  - load: 2024-03-01
    with: [restate=C.Id]
    fails: [C.Id, outside the key]
  - load: 2024-03-01
    with: [restate=C.Twon]
    fails: [C.Twon, names no column]
  - load: 2024-03-01
    with: [restate=C.Town, restate=DimC.Phone, restate=c.born]
  - load: 2024-03-02
    with: [resync]
  - expect: SELECT Id, Town, CurrentTown, Phone, PreviousPhone, Born FROM dw.DimC WHERE CKey > 0 ORDER BY Id, ValidFrom
    rows: [[1, oslo, BERGEN, R, p, X], [1, BERGEN, BERGEN, R, p, X], [2, ROME, ROME, Q, null, Y]]
