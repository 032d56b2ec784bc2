scenario: Durable keys outlast an absence and a rebuild, and inferred members take a new `unknown`
steps:
  - sql: |
      CREATE TABLE src.Item (Id int, Name varchar(9), At datetime2); INSERT src.Item VALUES (1, 'a', '20230101'), (2, 'x', '20230101');
      CREATE TABLE src.Sale (Id int, Item int); INSERT src.Sale VALUES (1, 1), (2, 2), (3, 9);
  - model: &on
      warehouse: w
      dimensions:
        Item: {source: {table: src.Item}, key: Id, scd: 2, durable_key: true, columns: {Id: int, Name: varchar(9)}}
      facts: &facts
        Sale: {kind: transaction, deletes: remove, source: {table: src.Sale}, grain: Id, columns: {Id: int}, references: {Item: {from: Item, nullable: true}}}
  - load: 2024-01-01
  - sql: UPDATE src.Item SET Name = 'b' WHERE Id = 1; UPDATE src.Sale SET Item = NULL WHERE Id = 2;
  - model:
      warehouse: w
      dimensions:
        Item: {source: {table: src.Item}, key: Id, scd: 2, columns: {Id: int, Name: varchar(9)}}
      facts: *facts
  - load: 2024-01-02
  - model:
      warehouse: w
      dimensions:
        Item: {source: {table: src.Item}, key: Id, scd: 2, durable_key: true, columns: {Id: int, Name: varchar(9), New: {type: varchar(9), from: Name, unknown: none}}}
      facts: *facts
  - load: 2024-01-03
  - sql: SELECT Id, New INTO src.Seen FROM dw.DimItem WHERE IsInferred = 1;
  - load: 2024-01-04
    with: [rebuild=Item]
  - expect: SELECT f.Id, f.ItemDurableKey, i.ItemDurableKey, s.New FROM dw.FactSale AS f LEFT JOIN dw.DimItem AS i ON i.ItemKey = f.ItemKey LEFT JOIN src.Seen AS s ON s.Id = i.Id ORDER BY 1
    rows: [[1, 1, 1, null], [2, null, null, null], [3, 3, 3, none]]
