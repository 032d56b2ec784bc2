scenario: Rows go on waiting for their members through a migration, and a bridge follows a renamed key
steps:
  - sql: |
      CREATE TABLE src.Shop (Id int, Town varchar(9)); INSERT src.Shop VALUES (1, 'Oslo');
      CREATE TABLE src.Sale (Id int, Shop int, Amount int, At datetime2); INSERT src.Sale VALUES (1, 2, 5, '20231201');
  - model:
      warehouse: w
      dimensions:
        Shop: {source: {table: src.Shop}, key: Id, scd: 2, columns: {Id: int, Town: varchar(9)}}
      facts:
        Revised:
          kind: revisioned
          deletes: keep
          source: {table: src.Sale}
          grain: [Id, Shop]
          columns: {Id: int}
          references: &shop {Shop: {from: Shop, missing: unknown, as_of: {from: At}}}
        Daily: {kind: periodic_snapshot, period: day, source: {table: src.Sale}, grain: Id, columns: {Id: int}, references: *shop}
  - load: 2024-01-01
  - model:
      warehouse: w
      dimensions:
        Shop: {source: {table: src.Shop}, key: Nr, scd: 2, columns: {Nr: {type: bigint, from: Id, renamed_from: Id}, Town: varchar(9)}}
      facts:
        Revised:
          kind: revisioned
          deletes: keep
          source: {table: src.Sale}
          grain: [Id, Shop]
          columns: {Id: int, Amount: int}
          references: &shops
            Shop: {from: Shop, missing: unknown, as_of: {from: At}}
            Other: {dimension: Shop, from: Shop + 1, missing: unknown, as_of: {from: At}}
        Daily: {kind: periodic_snapshot, period: day, source: {table: src.Sale}, grain: Id, columns: {Id: int}, references: *shops}
  - load: 2024-01-02
  - sql: INSERT src.Shop VALUES (2, 'Rome'), (3, 'Bath'); UPDATE src.Sale SET Id = 9;
  - load: 2024-01-03
  - expect: SELECT Shop_Nr, Revision, SIGN(ShopKey), SIGN(OtherKey) FROM dw.FactRevised WHERE Id = 1
    rows: [[2, 1, 1, 1]]
  - expect: SELECT SIGN(ShopKey), SIGN(OtherKey) FROM dw.FactDaily WHERE Id = 1 ORDER BY PeriodDateKey
    rows: [[1, -1], [1, 1]]
