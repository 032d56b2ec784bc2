scenario: A snapshot aggregate that gets a source key keeps its totals from then on
steps:
  - sql: |
      CREATE TABLE src.Bill (Id int, Desk int, Net int);
      INSERT src.Bill VALUES (1, 1, 10), (2, 1, 1), (3, 2, 5), (4, 3, 7);
  - model:
      warehouse: w
      facts:
        Desk: &fact
          kind: transaction
          source: {table: src.Bill}
          deletes: remove
          grain: Desk
          columns: {Desk: int, Net: {type: int, aggregate: sum}}
  - load: 2024-01-01
  - sql: DELETE src.Bill WHERE Desk = 2
  - model:
      warehouse: w
      facts:
        Desk: {<<: *fact, deletes: keep, source: {table: src.Bill, key: {Id: int}}}
  - load: 2024-01-02
  - sql: DELETE src.Bill WHERE Id = 1; INSERT src.Bill VALUES (5, 1, 100);
  - load: 2024-01-03
  - expect: SELECT Desk, Net FROM dw.FactDesk ORDER BY Desk
    rows: [[1, 111], [2, 5], [3, 7]]
