scenario: A preview that meets a bad row or a failed check leaves no row and no log
steps:
  - sql: CREATE TABLE src.S (Id int, Amount varchar(10), M datetime2); INSERT src.S VALUES (1, '1', '2024-01-01');
  - model:
      warehouse: w
      facts:
        A: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, grain: Id, bad_rows: quarantine, columns: {Id: int, Amount: int}, checks: {Small: {never: Amount > 9}}}
        B: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, grain: Id, columns: {Id: int, Amount: int}}
        C: {kind: transaction, source: {table: src.S}, deletes: remove, grain: Id, first_load_batch: 1, columns: {Id: int}}
  - load: 2024-01-02
  - sql: INSERT src.S VALUES (2, 'x', '2024-01-02');
  - load: 2024-01-03
    with: [preview]
    fails: [Amount is not a valid int]
  - sql: UPDATE src.S SET Amount = '10' WHERE Id = 2;
  - load: 2024-01-03
    with: [preview]
    fails: [Small]
  - sql: EXEC etl.Preview;
  - expect: |
      SELECT (SELECT COUNT(*) FROM dw.FactA), (SELECT COUNT(*) FROM dw.FactB), (SELECT COUNT(*) FROM dw.FactC),
             (SELECT COUNT(*) FROM etl.Run), (SELECT COUNT(*) FROM etl.LoadLog), (SELECT COUNT(*) FROM etl.Reject),
             (SELECT COUNT(*) FROM etl.FailedRow), (SELECT COUNT(*) FROM etl.CheckResult)
    rows: [[1, 1, 1, 1, 3, 0, 0, 1]]
