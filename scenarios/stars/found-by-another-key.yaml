scenario: A code finds the member that had it at the row's time, and two members with one code make a bad row
steps:
  - sql: |
      CREATE TABLE src.Item (Id int, Sku varchar(5), Boss varchar(5)); INSERT src.Item VALUES (1, 'A', 'B'), (2, 'B', NULL);
      CREATE TABLE src.Sale (Id int, Sku varchar(5), At datetime2); INSERT src.Sale VALUES (1, 'A', '20231231');
  - model:
      warehouse: w
      dimensions:
        Item:
          source: {table: src.Item}
          key: Id
          scd: 2
          columns: {Id: int, Sku: varchar(5)}
          references: {Kit: {dimension: Item, from: Boss, by: Sku, scd: 1}}
      facts:
        Sale:
          kind: transaction
          source: {table: src.Sale}
          deletes: keep
          bad_rows: quarantine
          grain: Id
          columns: {Id: int, At: datetime2}
          references: {Item: {by: Sku, as_of: At}}
  - load: 2024-01-01
  - expect: SELECT i.Id, k.Id FROM dw.DimItemCurrent AS i JOIN dw.DimItem AS k ON k.ItemKey = i.KitKey ORDER BY 1
    rows: [[1, 2], [2, null]]
  - sql: |
      UPDATE src.Item SET Sku = 'Z' WHERE Id = 1; INSERT src.Item VALUES (3, 'A', NULL), (4, 'D', NULL), (5, 'D', NULL);
      INSERT src.Sale VALUES (2, 'A', '20240201'), (3, 'Z', '20231231'), (4, 'D', '20240201');
  - load: 2024-02-01
  - expect: SELECT f.Id, i.Id, i.Sku FROM dw.FactSale AS f JOIN dw.DimItem AS i ON i.ItemKey = f.ItemKey WHERE f.Id > 1 ORDER BY 1
    rows: [[2, 3, A], [3, 1, A]]
  # A new member's first version reaches back for ever, but the older member had the code first.
  - expect: SELECT i.Id FROM dw.FactSale AS f JOIN dw.DimItem AS i ON i.ItemKey = f.ItemKey WHERE f.Id = 1
    rows: [[1]]
  - expect: SELECT BusinessKey, Reason FROM etl.Reject
    rows: [["4", reference Item matches two current members of DimItem by Sku]]
  - sql: DELETE src.Item WHERE Id = 4;
  - load: 2024-02-01 00:00:00
  - expect: SELECT i.Id FROM dw.FactSale AS f JOIN dw.DimItem AS i ON i.ItemKey = f.ItemKey WHERE f.Id = 4
    rows: [[5]]
