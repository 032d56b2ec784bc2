scenario: A range keeps the position and the rejects outside it, takes its last day whole, and follows a row that moves
steps:
  - sql: |
      CREATE TABLE src.S (Id int, SoldAt datetime, Amount varchar(10), M datetime2);
      INSERT src.S VALUES (1, '2023-01-31', '1', '2023-01-01'), (2, '2023-02-28T18:00:00', '2', '2023-01-01'),
          (3, '2023-02-10', '3', '2023-01-01'), (4, '2023-03-01', 'x', '2023-01-01'), (5, '2023-12-01', '5', '2023-12-01');
  - model:
      warehouse: w
      dimensions:
        Date: {calendar: {from: 2023-01-01, to: 2023-01-31}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, deletes: remove, bad_rows: quarantine, grain: Id, columns: {Id: int, Amount: int}, references: {Sold: {dimension: Date, from: SoldAt}}}
        Snap: {kind: transaction, source: {table: src.S}, deletes: remove, bad_rows: quarantine, grain: Id, columns: {Id: int, SoldAt: datetime, Amount: int}}
        Total: {kind: transaction, source: {table: src.S, changes: {watermark: M}, key: {Id: int}}, grain: Month, columns: {Month: {type: int, from: MONTH(SoldAt)}, Sales: {type: int, aggregate: count}}}
  - load: 2024-01-01
  - sql: |
      UPDATE src.S SET Amount = '20' WHERE Id = 2; UPDATE src.S SET SoldAt = '2023-05-01', Amount = '30' WHERE Id = 3;
      UPDATE src.S SET Amount = '10', M = '2023-12-05' WHERE Id = 1; INSERT src.S VALUES (6, '2023-02-02', '6', '2023-12-30');
  - load: 2024-01-02
    with: [resync, only=S, range=Sold:2023-02-01..2023-02-28]
  - load: 2024-01-02
    with: [resync, only=Snap, range=SoldAt:2023-02-01..2023-02-28]
  - load: 2024-01-02
    with: [resync, only=Total, range=Month:2..2]
  - expect: SELECT f.Id, f.Amount, s.Amount FROM dw.FactS AS f FULL JOIN dw.FactSnap AS s ON s.Id = f.Id ORDER BY f.Id
    rows: [[1, 1, 1], [2, 20, 20], [3, 30, 30], [5, 5, 5], [6, 6, 6]]
  - expect: SELECT Month, Sales FROM dw.FactTotal ORDER BY Month
    rows: [[1, 1], [2, 2], [3, 1], [5, 1], [12, 1]]
  - expect: SELECT COUNT(*) FROM etl.Reject WHERE Status = 'open'
    rows: [[2]]
  - load: 2024-01-03
  - expect: SELECT Amount FROM dw.FactS WHERE Id = 1
    rows: [[10]]
  - sql: DELETE src.S WHERE Id = 6;
  - load: 2024-01-04
    with: [resync, only=S, range=Id:6..6]
  - expect: SELECT COUNT(*) FROM dw.FactS
    rows: [[4]]
  - sql: DELETE src.S;
  - load: 2024-01-04
    with: [resync, only=S, range=Sold:2023-02-01..2023-02-28]
    fails: [mass delete]
  - load: 2024-01-04
    with: [resync, only=S, range=Sold:2023-02-30..2023-03-01]
    fails: [is no range of Sold]
  - load: 2024-01-04
    with: [resync, only=Total, range=Sales:1..2]
    fails: [cannot have a range of Sales]
