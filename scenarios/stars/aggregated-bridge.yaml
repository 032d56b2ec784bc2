scenario: An aggregate by a staged code and a junk dimension outlasts an undo, a resync and a rebuild
steps:
  - sql: |
      CREATE TABLE src.Shop (Id int, Code varchar(5)); INSERT src.Shop VALUES (1, 'a');
      CREATE TABLE src.Sale (Id int, Code varchar(5), Gift bit, Amount varchar(9), At datetime2);
      INSERT src.Sale VALUES (1, 'a', NULL, '5', '20231201'), (2, 'b', 1, '6', '20231202'), (3, 'b', 1, '7', '20231220');
  - model:
      warehouse: w
      staging:
        Shops: {source: {table: src.Shop}, key: Id, columns: {Id: int, Code: varchar(5)}}
      dimensions:
        Flags: {junk: true, columns: {Gift: {type: bit, unknown: 1}}}
        Shop: {source: {table: dw.StgShops}, key: Id, scd: 2, durable_key: true, columns: {Id: int, Code: varchar(5)}}
      facts:
        Total:
          kind: revisioned
          source: {table: src.Sale, key: Id, changes: {watermark: At}}
          grain: Shop
          compare: hash
          bad_rows: quarantine
          foreign_keys: true
          columns: {Amount: {type: int, aggregate: sum}}
          references: {Shop: {by: Code, nullable: true}, Flags: Flags}
  - load: 2024-01-01
  - sql: INSERT src.Shop VALUES (2, 'b'); INSERT src.Sale VALUES (4, 'a', NULL, 'x', '20240102'), (5, 'a', NULL, '1', '20240102');
  - load: 2024-01-02
  - sql: EXEC etl.Undo;
  - load: 2024-01-03
    with: [preview]
  - load: 2024-01-03
  - load: 2024-01-04
    with: [resync]
  - expect: &q SELECT Shop_Code, Revision, Amount, s.Id, SIGN(FlagsKey) FROM dw.FactTotal AS f LEFT JOIN dw.DimShopCurrent AS s ON s.ShopDurableKey = f.ShopDurableKey ORDER BY 1, 2
    rows: [[a, 1, 5, 1, 1], [a, 2, 6, 1, 1], [b, 1, 13, 2, 1]]
  - load: 2024-01-05
    with: [rebuild=Total]
  - expect: *q
    rows: [[a, 1, 6, 1, 1], [b, 1, 13, 2, 1]]
