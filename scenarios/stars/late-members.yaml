scenario: A row that got the unknown key is repointed when its member comes, whatever its table keeps
steps:
  - sql: |
      CREATE TABLE src.Shop (Id int, Code varchar(5), Town varchar(9)); INSERT src.Shop VALUES (1, 'a', 'Oslo');
      CREATE TABLE src.Sale (Id int, Shop int, Amount int, At datetime2);
      INSERT src.Sale VALUES (1, 1, 5, '20231201'), (2, 2, 6, '20231202'), (3, 2, 7, '20231203'), (4, NULL, 8, '20231204');
      CREATE TABLE src.Clerk (Id int, Shop int, Name varchar(9), At datetime2); INSERT src.Clerk VALUES (1, 2, 'Al', '20231201');
  - model:
      warehouse: w
      dimensions:
        Shop: {source: {table: src.Shop}, key: Id, scd: 2, durable_key: true, columns: {Id: int, Code: varchar(5), Town: varchar(9)}}
        Clerk:
          source: {table: src.Clerk}
          key: Id
          scd: 2
          columns: {Id: int, Name: varchar(9)}
          references: &shop {Shop: {from: Shop, missing: unknown}}
        Dated: {source: {table: src.Clerk, effective: At}, key: Id, scd: 2, columns: {Id: int}, references: *shop}
      facts:
        Sale:
          kind: transaction
          source: {table: src.Sale, changes: {watermark: At, lookback: 1 second}}
          grain: Id
          columns: {Id: int, At: datetime2}
          references: {Shop: {from: Shop, missing: unknown, as_of: At}}
        Revised: {kind: revisioned, deletes: keep, source: {table: src.Sale}, grain: Id, columns: {Id: int, Amount: int}, references: *shop}
        Daily: {kind: periodic_snapshot, period: day, source: {table: src.Sale}, grain: Id, columns: {Id: int}, references: *shop}
  - load: 2024-01-01
  # Sale 3 now names another missing shop, so its first revision and its second wait for different ones.
  - sql: |
      UPDATE src.Sale SET Shop = 3, Amount = 70, At = '20240102' WHERE Id = 3;
      UPDATE src.Clerk SET Name = 'Alan';
  - load: 2024-01-02
  - sql: INSERT src.Shop VALUES (2, 'b', 'Rome'); DELETE src.Sale WHERE Id = 2;
  - load: 2024-01-03
  - expect: |
      SELECT x.What, x.Id, s.Town
      FROM (SELECT 'sale' AS What, Id, 0 AS Nth, ShopKey, ShopDurableKey FROM dw.FactSale
            UNION ALL SELECT 'revised', Id, Revision, ShopKey, ShopDurableKey FROM dw.FactRevised
            UNION ALL SELECT 'daily', Id, PeriodDateKey, ShopKey, ShopDurableKey FROM dw.FactDaily
            UNION ALL SELECT 'clerk', Id, ClerkKey, ShopKey, ShopDurableKey FROM dw.DimClerk
            UNION ALL SELECT 'dated', Id, DatedKey, ShopKey, ShopDurableKey FROM dw.DimDated) AS x
      JOIN dw.DimShop AS s ON s.ShopKey = x.ShopKey AND s.ShopDurableKey = x.ShopDurableKey
      WHERE x.What IN ('clerk', 'dated') AND x.Id = 1 OR x.Id IN (2, 3)
      ORDER BY x.What, x.Id, x.Nth
    rows:
      - [clerk, 1, Rome]
      - [clerk, 1, Rome]
      - [daily, 2, Rome]
      - [daily, 2, Rome]
      - [daily, 3, Rome]
      - [daily, 3, null]
      - [daily, 3, null]
      - [dated, 1, Rome]
      - [revised, 2, Rome]
      - [revised, 3, Rome]
      - [revised, 3, null]
      - [sale, 2, Rome]
      - [sale, 3, null]
  - sql: EXEC etl.Undo;
  - expect: SELECT (SELECT COUNT(*) FROM dw.FactRevised WHERE ShopKey = -1), (SELECT COUNT(*) FROM etl.WaitingFactRevised), (SELECT COUNT(*) FROM etl.WaitingFactDaily)
    rows: [[4, 3, 4]]
  - sql: INSERT src.Shop VALUES (3, 'c', 'Bath');
  - load: 2024-01-04
  - expect: SELECT f.Id, f.Revision, s.Town FROM dw.FactRevised AS f JOIN dw.DimShop AS s ON s.ShopKey = f.ShopKey ORDER BY 1, 2
    rows: [[1, 1, Oslo], [2, 1, Rome], [3, 1, Rome], [3, 2, Bath], [4, 1, null]]
  - expect: SELECT (SELECT COUNT(*) FROM etl.WaitingFactSale) + (SELECT COUNT(*) FROM etl.WaitingFactRevised) + (SELECT COUNT(*) FROM etl.WaitingFactDaily) + (SELECT COUNT(*) FROM etl.WaitingDimClerk)
    rows: [[0]]
