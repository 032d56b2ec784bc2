scenario: More precision overwrites what was rounded, and a value that has really changed opens its version
steps:
  - sql: |
      CREATE TABLE src.P (Id int, Price decimal(14,6), Seen datetime2(6), Born datetime2(6), Size float);
      INSERT src.P VALUES (1, 1.234990, '2023-01-01T10:00:00.499600', '2023-01-01T10:00:00', 0.1),
                          (2, 2.221000, '2023-01-01T10:00:00', '2023-01-01', 0.5);
  - model:
      warehouse: w
      dimensions:
        P: &p {source: {table: src.P}, key: Id, scd: 2, columns: {Id: int, Price: "decimal(10,2)", Seen: datetime2(0), Born: date, Size: real}}
  - load: 2024-01-01
  - sql: UPDATE src.P SET Price = 2.2345 WHERE Id = 2;
  - model:
      warehouse: w
      dimensions:
        P: {<<: *p, columns: {Id: int, Price: "decimal(12,4)", Seen: datetime2(3), Born: datetime2(0), Size: float}}
  - load: 2024-02-01
  - expect: SELECT Id, Price, DATEPART(millisecond, Seen), DATEPART(hour, Born) FROM dw.DimP WHERE PKey > 0 ORDER BY Id, ValidFrom
    rows: [[1, 1.235, 500, 10], [2, 2.22, 0, 0], [2, 2.2345, 0, 0]]
