scenario: Another effective time is refused until the user says what it means
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10), A date, B date); INSERT src.C VALUES (1,'Oslo','2023-01-01','2023-03-01'),(1,'Rome','2023-02-01','2023-04-01');
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C, effective: A}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}
  - load: 2024-01-01
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C, effective: B}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}
  - load: 2024-01-02
    fails: [restate C.effective, rebuild C]
  - load: 2024-01-02
    with: [restate=C.effective, rebuild=C]
  - expect: SELECT Town, ValidTo FROM dw.DimC WHERE Id=1 ORDER BY ValidFrom
    rows: [[Oslo, 2023-04-01], [Rome, 9999-12-31]]
