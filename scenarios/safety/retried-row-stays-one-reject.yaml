scenario: A retried row that is still bad stays one reject
steps:
  - sql: |
      CREATE TABLE src.S (Id int NOT NULL PRIMARY KEY, Name varchar(20), Amount int, M datetime2);
      INSERT src.S VALUES (1, 'much too long', 1, '2023-01-01'), (2, 'a', 2, '2023-12-01');
  - model:
      warehouse: w
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, bad_rows: quarantine, grain: Id, columns: {Id: int, Name: varchar(5), Amount: int}}
  - load: 2024-01-01
  - sql: EXEC etl.RetryRejects;
  - load: 2024-01-02
  - expect: SELECT Status FROM etl.Reject
    rows: [[open]]
