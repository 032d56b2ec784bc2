scenario: A cancelled backfill's staging table is dropped, and one that was left behind does not break the next
steps:
  - sql: |
      CREATE TABLE src.Part (Id int, Colour varchar(20), Weight int);
      INSERT INTO src.Part VALUES (1, 'red', 5), (2, 'blue', 7);
  - model:
      warehouse: w
      dimensions:
        Part: &part {source: {table: src.Part}, key: Id, scd: 1, columns: {Id: int}}
  - load: 2024-01-01
  # The constraint lets the backfill stage its rows, and then stops it.
  - sql: ALTER TABLE etl.Backfill ADD CONSTRAINT NoProgress CHECK (RowsDone = 0);
  - model:
      warehouse: w
      dimensions:
        Part: {<<: *part, columns: {Id: int, Colour: varchar(20)}}
  - load: 2024-01-02
    fails: [NoProgress]
  - expect: SELECT COUNT(*) FROM etl.StagedDimPart
    rows: [[2]]
  - sql: |
      ALTER TABLE etl.Backfill DROP CONSTRAINT NoProgress;
      SELECT * INTO src.Copy FROM etl.StagedDimPart;
      EXEC etl.CancelBackfill N'DimPart';
  - expect: SELECT OBJECT_ID(N'etl.StagedDimPart')
    rows: [[null]]
  # As a caller without DDL rights leaves it.
  - sql: SELECT * INTO etl.StagedDimPart FROM src.Copy;
  - model:
      warehouse: w
      dimensions:
        Part: {<<: *part, columns: {Id: int, Colour: varchar(20), Weight: int}}
  - load: 2024-01-03
  - expect: SELECT Id, Colour, Weight FROM dw.DimPart WHERE PartKey <> -1 ORDER BY Id
    rows: [[1, red, 5], [2, blue, 7]]
  - expect: SELECT Status, OBJECT_ID(N'etl.StagedDimPart') FROM etl.Backfill ORDER BY BackfillId
    rows: [[cancelled, null], [done, null]]
