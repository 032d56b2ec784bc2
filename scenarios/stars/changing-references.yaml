scenario: Stored rows follow a reference that is renamed, starts to infer, or gets a time or another `by`
steps:
  - sql: |
      CREATE TABLE src.Shop (Id int, Code varchar(5), Alias varchar(5), At datetime2);
      INSERT src.Shop VALUES (1, 'a', 'b', '20230101'), (5, 'b', 'a', '20230101'), (1, 'a', 'z', '20231210');
      CREATE TABLE src.Sale (Id int, Shop int, Code varchar(5), At datetime2);
      INSERT src.Sale VALUES (1, 2, 'a', '20231201'), (2, 1, 'a', '20231202'), (3, NULL, NULL, '20231220');
  - model:
      warehouse: w
      dimensions:
        Shop:
          <<: &shop {source: {table: src.Shop, effective: At}, key: Id, scd: 2, durable_key: true, without: is_current}
          columns: {Id: int, Code: varchar(5), Alias: varchar(5)}
      facts:
        Renamed:
          <<: &sale {kind: transaction, source: {table: src.Sale, changes: {watermark: At}}, grain: Id, columns: {Id: int}}
          references: {Shop: {from: Shop, missing: unknown}}
        Infers: {<<: *sale, kind: revisioned, references: {Shop: {from: Shop + 10, missing: unknown}}}
        Coded: {<<: *sale, references: {Shop: {from: Code, by: Code}}}
        Timed: {<<: *sale, references: {Shop: {from: Shop, missing: unknown}}}
  - load: 2024-01-01
  - sql: INSERT src.Shop VALUES (2, 'c', 'c', '20230101');
  - model:
      warehouse: w
      dimensions:
        Shop: {<<: *shop, columns: {Id: int, Code: varchar(5), Alias: varchar(5), Label: {type: varchar(5), from: Alias}}}
      facts:
        Renamed: {<<: *sale, references: {Store: {dimension: Shop, from: Shop, missing: unknown, renamed_from: Shop}}}
        Infers: {<<: *sale, kind: revisioned, references: {Shop: {from: Shop + 10}}}
        Coded: {<<: *sale, references: {Shop: {from: Code, by: Alias}}}
        Timed: {<<: *sale, references: {Shop: {from: Shop, missing: unknown, as_of: {from: At}}}}
  - load: 2024-01-02
  - expect: |
      SELECT x.What, s.Id, s.Label
      FROM (SELECT 'renamed' AS What, StoreDurableKey AS ShopKey FROM dw.FactRenamed WHERE Id = 1
            UNION ALL SELECT 'infers', ShopKey FROM dw.FactInfers WHERE Id = 1
            UNION ALL SELECT 'coded', ShopKey FROM dw.FactCoded WHERE Id = 1
            UNION ALL SELECT 'timed', ShopKey FROM dw.FactTimed WHERE Id = 2) AS x
      JOIN dw.DimShop AS s ON s.ShopKey = x.ShopKey ORDER BY 1
    rows: [[coded, 5, a], [infers, 12, null], [renamed, 2, c], [timed, 1, b]]
  - expect: SELECT COL_LENGTH('dw.FactRenamed', 'ShopDurableKey')
    rows: [[null]]
