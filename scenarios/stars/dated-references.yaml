scenario: Dated history with references that wait, a junk dimension, and a rebuild
steps:
  - sql: |
      CREATE TABLE src.Shop (Id int, Code varchar(5)); INSERT src.Shop VALUES (1, 'a');
      CREATE TABLE src.Clerk (Id int, Name varchar(9), Shop int, Gift bit, At datetime2);
      INSERT src.Clerk VALUES (1, 'x', 2, NULL, '20230101'), (1, 'x', 3, NULL, '20230201'), (1, 'y', 1, 1, '20230301');
  - model:
      warehouse: w
      dimensions:
        Flags: {junk: true, columns: {Gift: bit}}
        Shop: {source: {table: src.Shop}, key: Id, scd: 2, durable_key: true, columns: {Id: int, Code: varchar(5)}}
        Clerk:
          source: {table: src.Clerk, effective: At, changes: {watermark: At}}
          key: Id
          scd: 2
          durable_key: true
          columns: {Id: int, Name: varchar(9)}
          references: {Shop: {from: Shop, missing: unknown, nullable: true}, First: {dimension: Shop, from: Shop, missing: unknown, scd: 0}, Flags: Flags}
  - load: 2024-01-01
  - sql: INSERT src.Shop VALUES (2, 'b'), (3, 'c');
  - load: 2024-01-02
  - expect: &q |
      SELECT c.ClerkDurableKey, s.Id, f.Id, j.Gift FROM dw.DimClerk AS c LEFT JOIN dw.DimShop AS s ON s.ShopDurableKey = c.ShopDurableKey
      JOIN dw.DimShop AS f ON f.ShopDurableKey = c.FirstDurableKey JOIN dw.DimFlags AS j ON j.FlagsKey = c.FlagsKey WHERE c.Id > 0 ORDER BY c.ValidFrom
    rows: &r [[1, 2, 2, null], [1, 3, 2, null], [1, 1, 2, 1]]
  - load: 2024-01-03
    with: [rebuild=Clerk]
  - load: 2024-01-04
    with: [rebuild=Shop]
  - expect: *q
    rows: *r
