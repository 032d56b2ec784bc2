scenario: A value is rounded to its column's scale or precision before it is compared, looked up or added
steps:
  - sql: |
      CREATE TABLE src.Rate (Step decimal(12,4), Since datetime2(6), Price decimal(12,4), Net numeric(12,4),
          Whole decimal(12,4), Fee decimal(12,6), Seen datetime2(6), Zoned datetimeoffset(6), Opens time(6),
          Old datetime2(6), Minute datetime2(6), Written varchar(30), Until datetime2(6));
      INSERT INTO src.Rate VALUES (1.2345, '2024-01-01 10:00:00.77', 1.2355, 1.2345, 2.5, 1.234567,
          '2024-01-01 10:00:00.7777', '2024-01-01 10:00:00.7777 +01:00', '10:00:00.7777',
          '2024-01-01 10:00:00.1201', '2024-01-01 10:00:40.7777', '2024-01-01 10:00:00.777', '9999-12-31');
      CREATE TABLE src.Sale (Id int, Step decimal(12,4), Since varchar(30), Band decimal(12,4), Amount decimal(12,4));
      INSERT INTO src.Sale VALUES (1, 1.2301, '2024-01-01 10:00:00.9', 0.111, 1.004), (2, 1.2349, '2024-01-01 10:00:01.2', 0.112, 1.004);
  - model:
      warehouse: w
      dimensions:
        Rate:
          source: {table: src.Rate}
          key: [Step, Since]
          scd: 2
          columns:
            Step: "decimal(10,2)"
            Since: datetime2(0)
            Price: "decimal(10,2)"
            Net: "numeric(10,2)"
            Whole: "decimal(10,0)"
            Fee: money
            Seen: datetime2(1)
            Zoned: datetimeoffset(1)
            Opens: time(1)
            Old: datetime
            Minute: smalldatetime
            Written: datetime2(1)
            Until: datetime2(0)
        Typed:
          source: {table: src.Sale}
          key: Since
          scd: 2
          columns: {Since: {type: datetime2(1)}, Amount: "decimal(10,2)"}
      facts:
        Sale:
          kind: transaction
          source: {table: src.Sale}
          grain: Band
          deletes: remove
          references: {Rate: {dimension: Rate, from: [Step, Since]}}
          columns:
            Band: "decimal(4,2)"
            Amount: {type: "decimal(10,2)", aggregate: sum}
            Most: {type: "decimal(10,2)", from: Step, aggregate: max}
  - load: 2024-02-01
  - sql: |
      UPDATE src.Rate SET Step = 1.2346, Since = '2024-01-01 10:00:00.78', Price = 1.2356, Net = 1.2346, Whole = 2.6,
          Fee = 1.234568, Seen = '2024-01-01 10:00:00.78', Opens = '10:00:00.78', Old = '2024-01-01 10:00:00.1202',
          Minute = '2024-01-01 10:00:41', Written = '2024-01-01 10:00:00.78';
      UPDATE src.Sale SET Since = Since + '1';
  - load: 2024-02-02
  - expect: |
      SELECT CAST(Step AS float), CAST(Price AS float), CAST(Net AS float), CAST(Whole AS float), CAST(Fee AS float), IsCurrent
      FROM dw.DimRate WHERE RateKey > 0
    rows: [[1.23, 1.24, 1.23, 3, 1.2346, 1]]
  - expect: |
      SELECT COUNT(*) FROM dw.DimRate
      WHERE Since = '2024-01-01 10:00:01' AND Seen = '2024-01-01 10:00:00.8' AND Zoned = '2024-01-01 10:00:00.8 +01:00'
        AND Opens = '10:00:00.8' AND Old = '2024-01-01T10:00:00.120' AND Minute = '2024-01-01T10:01:00' AND Written = Seen
    rows: [[1]]
  - expect: SELECT COUNT(*), SUM(CAST(IsCurrent AS int)) FROM dw.DimTyped WHERE TypedKey > 0
    rows: [[2, 2]]
  - expect: |
      SELECT CAST(f.Band AS float), CAST(f.Amount AS float), CAST(f.Most AS float), r.IsCurrent
      FROM dw.FactSale AS f INNER JOIN dw.DimRate AS r ON r.RateKey = f.RateKey AND r.RateKey > 0
    rows: [[0.11, 2.01, 1.23, 1]]
