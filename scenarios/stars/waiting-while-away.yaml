scenario: A fact that was out of the model still knows which members its rows wait for
steps:
  - sql: |
      CREATE TABLE src.Shop (Id int, Town varchar(9), At datetime2); INSERT src.Shop VALUES (1, 'Oslo', '20230101');
      CREATE TABLE src.Sale (Id int, Shop int, At datetime2); INSERT src.Sale VALUES (1, 2, '20231201'), (2, NULL, '20231202'), (3, 1, '20231220');
  - model: &whole
      warehouse: w
      dimensions: &dimensions
        Shop: {source: {table: src.Shop}, key: Id, scd: 1, columns: {Id: int}}
        Dated: {source: {table: src.Shop, effective: At}, key: Id, scd: 2, columns: {Id: int, Town: varchar(9)}}
      facts:
        Sale: {kind: transaction, source: &sales {table: src.Sale, changes: {watermark: At}}, grain: Id, columns: {Id: int}, references: {Shop: {from: Shop, missing: unknown}}}
        Loose: {kind: transaction, source: *sales, grain: Id, columns: {Id: int}, references: {Dated: {from: Shop, nullable: true}}}
  - load: 2024-01-01
  - model: {warehouse: w, dimensions: *dimensions}
  - load: 2024-01-02
  - sql: INSERT src.Shop VALUES (2, 'Rome', '20230101');
  - model: *whole
  - load: 2024-01-03
  - expect: |
      SELECT f.Id, s.Id, SIGN(l.DatedKey) FROM dw.FactSale AS f JOIN dw.DimShop AS s ON s.ShopKey = f.ShopKey JOIN dw.FactLoose AS l ON l.Id = f.Id ORDER BY 1
    rows: [[1, 2, 1], [2, null, null], [3, 1, 1]]
