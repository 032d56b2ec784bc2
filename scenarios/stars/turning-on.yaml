scenario: Durable keys, a junk dimension and a clock come to a warehouse that has rows
steps:
  - sql: |
      CREATE TABLE src.Item (Id int, Name varchar(9)); INSERT src.Item VALUES (1, 'a');
      CREATE TABLE src.Sale (Id int, Item int, Gift bit, At datetime2); INSERT src.Sale VALUES (1, 1, NULL, '2023-12-31 13:05:09');
  - model:
      warehouse: w
      dimensions:
        Item: {source: {table: src.Item}, key: Id, scd: 2, columns: {Id: int, Name: varchar(9)}}
      facts:
        Sale: {kind: transaction, source: {table: src.Sale, changes: {watermark: At}}, grain: Id, columns: {Id: int}, references: {Item: {from: Item}}}
  - load: 2024-01-01
  - sql: UPDATE src.Item SET Name = 'b'; INSERT src.Sale VALUES (2, 1, 1, '2024-01-02'), (3, NULL, 1, '2024-01-02');
  - load: 2024-01-02
  - model:
      warehouse: w
      dimensions:
        Item: {source: {table: src.Item}, key: Id, scd: 2, durable_key: true, columns: {Id: int, Name: varchar(9)}}
        Flags: {junk: true, columns: {Gift: bit}}
        Time: {clock: minute}
      facts:
        Sale:
          kind: transaction
          source: {table: src.Sale, changes: {watermark: At}}
          grain: Id
          columns: {Id: int}
          references: {Item: {from: Item}, Again: {dimension: Item, from: Item}, Flags: Flags, Time: {from: At},
                       Late: {dimension: Item, from: Id + 4, missing: unknown, as_of: {from: At}}}
  - load: 2024-01-03
  - expect: |
      SELECT f.Id, f.ItemKey - f.ItemDurableKey, SIGN(f.ItemDurableKey), f.AgainDurableKey - f.ItemDurableKey, j.Gift, SIGN(f.FlagsKey), t.Hour12, t.AmPm, t.[Time]
      FROM dw.FactSale AS f JOIN dw.DimFlags AS j ON j.FlagsKey = f.FlagsKey JOIN dw.DimTime AS t ON t.TimeKey = f.TimeKey ORDER BY 1
    rows: [[1, 0, 1, 0, null, 1, 1, PM, "13:05:00"], [2, 1, 1, 0, 1, 1, 12, AM, "00:00:00"], [3, 0, -1, 0, 1, 1, 12, AM, "00:00:00"]]
  - sql: INSERT src.Sale VALUES (4, 9, 0, '2024-01-04'); INSERT src.Item VALUES (5, 'late');
  - load: 2024-01-04
  - expect: SELECT COUNT(*) FROM dw.FactSale AS f JOIN dw.DimItemCurrent AS i ON i.ItemDurableKey = f.ItemDurableKey AND i.IsInferred = 1
    rows: [[1]]
  - expect: SELECT f.Id, i.Name FROM dw.FactSale AS f JOIN dw.DimItemCurrent AS i ON i.ItemKey = f.LateKey
    rows: [[1, late]]
  - sql: EXEC etl.Undo;
  - expect: SELECT COUNT(*) FROM dw.DimFlags
    rows: [[3]]
  - model:
      warehouse: w
      dimensions:
        Time: {clock: second}
  - load: 2024-01-05
    fails: [refused, clock]
