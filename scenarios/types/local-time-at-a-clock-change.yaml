scenario: A local time in the hours after a clock change has the new offset
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10), Since datetime2);
      INSERT src.C VALUES (1, 'a', '2024-01-01'), (1, 'b', '2024-03-10 01:30'), (1, 'c', '2024-03-10 03:30'),
                          (1, 'd', '2024-11-03 00:30'), (1, 'e', '2024-11-03 02:30');
  - model:
      warehouse: w
      dimensions:
        C:
          source: {table: src.C, effective: Since, time_zone: Eastern Standard Time}
          key: Id
          scd: 2
          columns: {Id: int, Town: varchar(10)}
  - load: 2024-12-01
  - expect: SELECT Town, ValidFrom FROM dw.DimC WHERE Town > 'a' ORDER BY ValidFrom
    rows: [[b, "2024-03-10 06:30:00"], [c, "2024-03-10 07:30:00"], [d, "2024-11-03 04:30:00"], [e, "2024-11-03 07:30:00"]]
