scenario: A column backfilled into dated history survives being read again and being restated
steps:
  - sql: |
      CREATE TABLE src.Move (Id int, Region varchar(10), Tier varchar(10), Phone varchar(10), Since date);
      INSERT INTO src.Move VALUES
        (1, 'North', 'a', 'p1', '2024-01-10'), (1, 'West', 'b', 'p2', '2024-03-10'),
        (1, 'West', 'c', 'p3', '2024-05-10'), (1, 'East', 'd', 'p4', '2024-09-10');
  - model:
      warehouse: w
      dimensions:
        Customer: &customer
          source: {table: src.Move, effective: Since}
          key: Id
          scd: 2
          columns: {Id: int, Region: varchar(10)}
  - load: 2024-06-01
  - model:
      warehouse: w
      dimensions:
        Customer: {<<: *customer, columns: {Id: int, Region: varchar(10), Tier: varchar(10), Phone: {type: varchar(10), scd: 1}}}
  - load: 2024-06-02
  - expect: &history SELECT Region, Tier, Phone FROM dw.DimCustomer WHERE Id = 1 ORDER BY ValidFrom
    rows: [[North, a, p3], [West, c, p3]]
  - sql: INSERT INTO src.Move VALUES (1, 'South', 'x', 'p0', '2024-02-10');
  - load: 2024-10-01
  - expect: *history
    rows: [[North, a, p4], [South, x, p4], [West, c, p4], [East, d, p4]]
  - load: 2024-10-02
    with: [resync]
  - expect: *history
    rows: [[North, a, p4], [South, x, p4], [West, b, p4], [West, c, p4], [East, d, p4]]
