scenario: A scheduled resync shows in the status, respects start_at, and removes only the rows outside where
steps:
  - sql: |
      CREATE TABLE src.S (Id int, Land char(2), M datetime2);
      INSERT src.S VALUES (1, 'SE', '2022-01-01'), (2, 'SE', '2023-02-01'), (3, 'NO', '2023-03-01'), (4, 'DK', '2023-04-01'),
                          (5, 'DK', '2023-05-01'), (6, 'DK', '2023-12-01');
  - model:
      warehouse: w
      dimensions: &d {Other: {source: {table: src.S}, key: Id, scd: 1, columns: {Id: int}}}
      facts:
        S: &s {kind: transaction, source: &from {table: src.S, where: "Land <> 'SE'", changes: {watermark: M}}, deletes: remove, grain: Id, columns: {Id: int}}
        Late: {<<: *s, source: {<<: *from, start_at: 2023-01-01}}
  - load: 2024-01-01
  - sql: DELETE src.S WHERE Id = 4;
  - model:
      warehouse: w
      dimensions: *d
      facts:
        S: {<<: *s, source: &to {<<: *from, where: "Land <> 'NO'"}}
        Late: {<<: *s, source: {<<: *to, start_at: 2023-01-01}}
  - load: 2024-01-02
    with: [only=Other]
  - sql: EXEC etl.Status @Throw = 1;
    fails: [needs attention]
  - load: 2024-01-03
  - sql: EXEC etl.Status @Throw = 1;
  - expect: SELECT Id FROM dw.FactS ORDER BY Id
    rows: [[1], [2], [4], [5], [6]]
  - expect: SELECT Id FROM dw.FactLate ORDER BY Id
    rows: [[2], [4], [5], [6]]
  - load: 2024-01-04
    with: [resync]
  - expect: SELECT Id FROM dw.FactS ORDER BY Id
    rows: [[1], [2], [5], [6]]
