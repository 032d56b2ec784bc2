scenario: Under deletes keep a purged row counts in its group's total, and a purged reject can be retried
steps:
  - sql: |
      CREATE TABLE src.L (RowId int PRIMARY KEY, OrderId int, Status varchar(9), Amount varchar(9));
      INSERT src.L VALUES (1, 7, 'open', '10'), (2, 7, 'open', '1'), (3, 8, 'open', 'five'), (4, 9, 'open', '4');
  - model:
      warehouse: w
      facts:
        L: {kind: transaction, source: {table: src.L, key: {RowId: int}}, deletes: keep, bad_rows: quarantine, grain: OrderId,
            columns: {OrderId: int, Status: varchar(9), Amount: {type: int, aggregate: sum}}}
        Line: {kind: transaction, source: {table: src.L}, deletes: keep, bad_rows: quarantine, grain: RowId, columns: {RowId: int, Amount: int}}
  - load: 2024-01-01
  - sql: DELETE src.L WHERE RowId <> 2; UPDATE src.L SET Status = 'sent';
  - load: 2024-01-02
  - sql: UPDATE etl.Reject SET RowData = REPLACE(RowData, N'five', N'5'); EXEC etl.RetryRejects;
  - load: 2024-01-03
  - expect: SELECT RowId, Amount FROM dw.FactLine ORDER BY 1
    rows: [[1, 10], [2, 1], [3, 5], [4, 4]]
  - sql: TRUNCATE TABLE dw.FactL;
  - load: 2024-01-04
  - expect: SELECT OrderId, Status, Amount FROM dw.FactL ORDER BY 1
    rows: [[7, sent, 11], [8, open, 5], [9, open, 4]]
