scenario: A type 0 reference waits for the member that it first named, and a deleted member goes on waiting
steps:
  - sql: |
      CREATE TABLE src.Shop (Id int); INSERT src.Shop VALUES (1);
      CREATE TABLE src.Clerk (Id int, Shop int); INSERT src.Clerk VALUES (1, NULL), (2, 2), (3, 2), (4, 2);
  - model:
      warehouse: w
      dimensions:
        Shop: {source: {table: src.Shop}, key: Id, scd: 1, columns: {Id: int}}
        Clerk: &clerk
          source: {table: src.Clerk}
          key: Id
          scd: 1
          columns: {Id: int}
          references:
            First: {dimension: Shop, from: Shop, missing: unknown, scd: 0}
            Now: {dimension: Shop, from: Shop, missing: unknown}
        Tracked: {<<: *clerk, scd: 2}
  - load: 2024-01-01
  - sql: UPDATE src.Clerk SET Shop = 1 WHERE Id < 3; DELETE src.Clerk WHERE Id = 3;
  - load: 2024-01-02
  - sql: INSERT src.Shop VALUES (2);
  - load: 2024-01-03
  - expect: |
      SELECT c.Id, f.Id, n.Id FROM dw.DimClerk AS c
      JOIN dw.DimShop AS f ON f.ShopKey = c.FirstKey JOIN dw.DimShop AS n ON n.ShopKey = c.NowKey WHERE c.Id > 0 ORDER BY 1
    rows: [[1, null, 1], [2, 2, 1], [3, 2, 2], [4, 2, 2]]
  - expect: |
      SELECT c.Id, f.Id, n.Id FROM dw.DimTracked AS c
      JOIN dw.DimShop AS f ON f.ShopKey = c.FirstKey JOIN dw.DimShop AS n ON n.ShopKey = c.NowKey WHERE c.Id > 0 ORDER BY 1, c.ValidFrom
    rows: [[1, null, null], [1, null, 1], [2, 2, 2], [2, 2, 1], [3, 2, 2], [3, 2, 2], [4, 2, 2]]
