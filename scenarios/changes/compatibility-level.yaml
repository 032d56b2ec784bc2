scenario: Below compatibility level 130, a deployment and an upgrade stop with the cure
needs: [sqlserver]
steps:
  - sql: |
      CREATE TABLE src.Part (Id int, Weight int);
      INSERT INTO src.Part VALUES (1, 5);
      ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 120;
  - model:
      warehouse: w
      dimensions:
        Part: &part {source: {table: src.Part}, key: Id, scd: 1, columns: {Id: int}}
  - load: 2024-01-01
    fails: [SET COMPATIBILITY_LEVEL = 130]
  - expect: SELECT SCHEMA_ID(N'etl')
    rows: [[null]]
  - sql: ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 130;
  - load: 2024-01-01
  - sql: ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 110;
  - model:
      warehouse: w
      dimensions:
        Part: {<<: *part, columns: {Id: int, Weight: int}}
  - load: 2024-01-02
    fails: [SET COMPATIBILITY_LEVEL = 130]
  - expect: SELECT COL_LENGTH(N'dw.DimPart', N'Weight')
    rows: [[null]]
  - sql: ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 130;
  - load: 2024-01-02
  - expect: SELECT Weight FROM dw.DimPart WHERE Id = 1
    rows: [[5]]
