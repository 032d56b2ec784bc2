scenario: A view of the user's is not replaced by that of a dimension's current rows
steps:
  - sql: CREATE VIEW dbo.ItemCurrent AS SELECT 1 AS One;
  - model:
      warehouse: w
      dimensions:
        Item: {table: dbo.Item, source: {table: src.Item}, key: Id, scd: 1, columns: {Id: int}}
  - {given: Item, rows: [{Id: 1}, {Id: 2}]}
  - load: 2024-01-01
    fails: [dbo.ItemCurrent exists, rename it]
  - sql: DROP VIEW dbo.ItemCurrent;
  - load: 2024-01-01
  - model:
      warehouse: w
      dimensions:
        Item: {table: dbo.Item, description: Again., source: {table: src.Item}, key: Id, scd: 1, columns: {Id: int}}
  - {given: Item, rows: [{Id: 2}]}
  - load: 2024-01-02
  - expect: SELECT Id FROM dbo.ItemCurrent
    rows: [[2]]
