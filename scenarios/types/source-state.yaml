scenario: The check notes whether values fit, whether keys are stricter, and the stamp's type
steps:
  - sql: |
      CREATE TABLE src.Snug (Id smallint NOT NULL PRIMARY KEY, Name varchar(9), Price decimal(5,2), Units int, Day date);
      CREATE TABLE src.Wide (Code varchar(5) COLLATE Latin1_General_CS_AS NOT NULL, Name nvarchar(9), Stamp varchar(30));
      CREATE TABLE src.Far (Id int NOT NULL, Price decimal(5,2), Stamp datetime);
  - model:
      warehouse: w
      systems: {erp: {remote: true}}
      dimensions:
        Snug:
          source: {table: src.Snug, changes: {watermark: Day}}
          key: Id
          scd: 1
          columns: {Id: int, Name: nvarchar(9), Price: "decimal(6,3)", Units: "decimal(12,2)", Gap: {type: tinyint, from: "CAST(NULL AS tinyint)"}}
        Wide:
          source: {table: src.Wide, changes: {watermark: Stamp}}
          key: Code
          scd: 1
          columns: {Code: nvarchar(5), Name: nvarchar(8)}
        Far:
          source: {system: erp, table: src.Far, changes: {watermark: Stamp}}
          key: Id
          scd: 1
          columns: {Id: int, Price: "decimal(5,2)"}
  - load: 2024-01-01
  - expect: SELECT TableName, SourceFits, KeysStricter, StampType FROM etl.TableState ORDER BY TableName
    rows: [[DimFar, 1, 0, time], [DimSnug, 1, 0, date], [DimWide, 0, 1, text]]
  - sql: |
      DROP TABLE src.Far;
      CREATE TABLE src.Far (Id int NOT NULL, Price decimal(6,2), Stamp date);
  - load: 2024-01-02
  - expect: SELECT SourceFits, StampType FROM etl.TableState WHERE TableName = 'DimFar'
    rows: [[0, date]]
