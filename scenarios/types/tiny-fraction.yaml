scenario: No fraction is rounded into an integer, by a load or by a retry
steps:
  - sql: |
      CREATE TABLE src.Tally (Id int NOT NULL PRIMARY KEY, Written varchar(40), Measured float, Paid money);
      INSERT src.Tally (Id, Written)
      VALUES (1, '2.00000000000000000000'), (2, '1.000000000000000000e+01'), (3, '0E-20'), (4, '20e-1'),
             (11, '1.0000000000000000001'), (12, '0.9999999999999999999'), (13, '1e-30'),
             (14, '1.0000000000000000001e0');
      INSERT src.Tally (Id, Measured) VALUES (5, 1234567), (15, 1e-30), (16, 1234567.5);
      INSERT src.Tally (Id, Paid) VALUES (6, 3), (17, 1.0001);
      INSERT src.Tally (Id) VALUES (100);
  - model:
      warehouse: w
      facts:
        Tally:
          kind: transaction
          source: {table: src.Tally, changes: {sequence: Id, lookback: 1}}
          grain: Id
          bad_rows: quarantine
          columns: {Id: int, Written: int, Measured: int, Paid: int}
  - load: 2024-01-01
  - sql: EXEC etl.RetryRejects;
  - load: 2024-01-02
  - expect: SELECT Id, COALESCE(Written, Measured, Paid) FROM dw.FactTally ORDER BY Id
    rows: [[1, 2], [2, 10], [3, 0], [4, 2], [5, 1234567], [6, 3], [100, null]]
  - expect: SELECT COUNT(*) FROM etl.Reject WHERE Status = 'open'
    rows: [[7]]
