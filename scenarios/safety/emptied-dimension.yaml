scenario: An emptied or dropped dimension stops the loads until it is rebuilt, and its facts are then reloaded
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(9)); INSERT src.C VALUES (1, 'Oslo'), (2, 'Rome');
      CREATE TABLE src.S (SaleId int, Id int, Day date, M datetime2);
      INSERT src.S VALUES (1, 2, '2020-05-05', '2023-01-01'), (2, 1, '2024-01-01', '2023-12-01');
  - model:
      warehouse: w
      dimensions:
        Day: {calendar: {from: 2024-01-01, to: 2024-01-02}}
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(9)}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, grain: SaleId, columns: {SaleId: int}, references: {C: C, Day: Day}}
  - load: 2024-01-01
  - sql: TRUNCATE TABLE dw.DimC; INSERT src.C VALUES (0, 'Bath');
  - {load: 2024-01-02, fails: [--rebuild DimC]}
  - {load: 2024-01-02, with: [only=S], fails: [--rebuild DimC]}
  - {load: 2024-01-02, with: [rebuild=C]}
  - expect: &sales |
      SELECT f.SaleId, c.Town, d.Date FROM dw.FactS AS f
      JOIN dw.DimC AS c ON c.CKey = f.CKey JOIN dw.DimDay AS d ON d.DayKey = f.DayKey ORDER BY 1
    rows: &sold [[1, Rome, 2020-05-05], [2, Oslo, 2024-01-01]]
  - sql: DROP TABLE dw.DimC; DELETE dw.DimDay;
  - {load: 2024-01-03, fails: [missing, --rebuild]}
  - {load: 2024-01-03, with: [resync], fails: [--rebuild DimC, --rebuild DimDay]}
  - {load: 2024-01-03, with: [rebuild=C, rebuild=Day]}
  - expect: *sales
    rows: *sold
