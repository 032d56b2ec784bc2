scenario: Stamps with an offset are compared as instants, as text too, and a late number is read
steps:
  - sql: |
      CREATE TABLE src.T (Id int, Zoned datetimeoffset(0), Written varchar(40), Number int);
      INSERT src.T VALUES (1, '2024-01-01 20:00 +09:00', '2024-01-01T20:00:00+09:00', 5000);
  - model:
      warehouse: w
      facts:
        Zoned: {kind: transaction, source: {table: src.T, changes: {watermark: Zoned}}, grain: Id, columns: {Id: int}}
        Written: {kind: transaction, source: {table: src.T, changes: {watermark: Written}}, grain: Id, columns: {Id: int}, bad_rows: quarantine}
        Number: {kind: transaction, source: {table: src.T, changes: {sequence: Number}}, grain: Id, columns: {Id: int}}
  - load: 2024-01-02
  - sql: |
      INSERT src.T VALUES (2, '2024-01-01 02:30 -08:00', '2024-01-01T02:30:00-08:00', 4000),   -- within the lookback
                          (3, '2024-01-01 22:00 +13:00', '2024-01-01T22:00:00+13:00', 3999),   -- before it
                          (4, NULL, '03/04/2023', NULL),
                          (5, NULL, '2023/04/03', NULL);
  - load: 2024-01-03
  - expect: SELECT Id FROM dw.FactZoned ORDER BY Id
    rows: [[1], [2], [4], [5]]
  - expect: SELECT Id FROM dw.FactNumber ORDER BY Id
    rows: [[1], [2], [4], [5]]
  - expect: SELECT Id FROM dw.FactWritten ORDER BY Id
    rows: [[1], [2]]
  - expect: SELECT BusinessKey FROM etl.Reject WHERE Status = 'open' ORDER BY BusinessKey
    rows: [['4'], ['5']]
