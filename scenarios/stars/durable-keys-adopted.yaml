scenario: An adopted table's own durable keys are refused where a new member could get one of them
steps:
  - sql: |
      CREATE TABLE dbo.Item (ItemKey int IDENTITY PRIMARY KEY, ItemDurableKey int, Id int);
      INSERT dbo.Item VALUES (3, 1), (4, 2);
      CREATE TABLE src.Item (Id int); INSERT src.Item VALUES (1), (2), (3);
  - model:
      warehouse: w
      dimensions:
        Item: &item {table: dbo.Item, adopt: true, durable_key: true, source: {table: src.Item}, key: Id, scd: 1, columns: {Id: int}}
  - load: 2024-01-01
    fails: [values of its own in ItemDurableKey, "names: {durable_key"]
  - model:
      warehouse: w
      dimensions:
        Item: {<<: *item, names: {durable_key: Lasting}}
  - load: 2024-01-01
  - expect: SELECT Id, ItemDurableKey, Lasting FROM dbo.Item WHERE Id > 0 ORDER BY 1
    rows: [[1, 3, 1], [2, 4, 2], [3, null, 3]]
