scenario: A version that waits for one member ends when its row names another
steps:
  - sql: |
      CREATE TABLE src.Shop (Id int); INSERT src.Shop VALUES (1);
      CREATE TABLE src.Clerk (Id int, Shop int); INSERT src.Clerk VALUES (1, 2), (2, 2), (3, 2);
  - model:
      warehouse: w
      dimensions:
        Shop: {source: {table: src.Shop}, key: Id, scd: 1, columns: {Id: int}}
        Clerk: {source: {table: src.Clerk}, key: Id, scd: 2, columns: {Id: int}, references: &shop {Shop: {from: Shop, missing: unknown}}}
      facts:
        Post: {kind: timespan, deletes: remove, source: {table: src.Clerk}, grain: Id, columns: {Id: int}, references: *shop}
  - load: 2024-01-01
  - sql: UPDATE src.Clerk SET Shop = NULL WHERE Id = 1; UPDATE src.Clerk SET Shop = 3 WHERE Id = 2;
  - load: 2024-01-02
  - load: 2024-01-03
  - sql: INSERT src.Shop VALUES (2), (3);
  - load: 2024-01-04
  - expect: SELECT c.Id, s.Id FROM dw.DimClerk AS c JOIN dw.DimShop AS s ON s.ShopKey = c.ShopKey WHERE c.Id > 0 ORDER BY 1, c.ValidFrom
    rows: &history [[1, 2], [1, null], [2, 2], [2, 3], [3, 2]]
  - expect: SELECT c.Id, s.Id FROM dw.FactPost AS c JOIN dw.DimShop AS s ON s.ShopKey = c.ShopKey ORDER BY 1, c.ValidFrom
    rows: *history
