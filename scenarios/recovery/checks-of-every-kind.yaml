scenario: Each kind of check stops a load, is logged, and lets the corrected rows in
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Credit int); INSERT src.C VALUES (1, 10), (2, 10), (3, 10);
      CREATE TABLE src.S (Id int, Shop int, Amount decimal(9,2), M datetime2);
      INSERT src.S VALUES (1, 1, 1.25, '2023-01-01'), (2, 1, 2.50, '2023-06-01'), (3, 2, 4, '2023-12-01');
      CREATE TABLE src.D (Id int, Size int, E datetime2);
      INSERT src.D VALUES (1, 5, '2023-01-01'), (1, 6, '2023-02-01'), (1, 7, '2030-01-01');
  - model:
      warehouse: w
      dimensions:
        C:
          source: {table: src.C}
          key: Id
          scd: 2
          first_load_batch: 1
          columns: {Id: int, Credit: int}
          checks:
            NoDebt: {never: Credit < 0}
            One: {max_changed: 1}
            Rich: {query: "WITH r AS (SELECT Id FROM dw.DimC WHERE Credit > 99) SELECT * FROM r", severity: warn}
        D:
          source: {table: src.D, effective: E}
          key: Id
          scd: 2
          columns: {Id: int, Size: int}
          checks: {Sizes: {reconcile: Size}, Small: {never: Size > 9}}
      facts:
        S:
          kind: transaction
          source: {table: src.S, changes: {watermark: M}}
          grain: Id
          columns: {Id: int, Amount: "decimal(9,2)"}
          checks: {Adds: {reconcile: [Amount]}, Counts: {reconcile: []}}
        T:
          kind: transaction
          source: {query: "SELECT Shop, Amount FROM src.S"}
          deletes: remove
          grain: Shop
          columns: {Shop: int, Amount: {type: "decimal(9,1)", aggregate: sum}, Sales: {type: int, aggregate: count}}
          checks: {Adds: {reconcile: [Amount, Sales]}}
  - sql: UPDATE src.C SET Credit = -1 WHERE Id = 3;
  - load: 2024-01-01
    fails: ["check NoDebt failed: 1 row(s) meet its condition, such as key 3"]
  - expect: SELECT COUNT(*) FROM dw.DimC WHERE CKey > 0
    rows: [[0]]
  - load: 2024-01-02
    with: [accept=NoDebts]
    fails: [no check named NoDebts]
  - load: 2024-01-02
    with: [accept=DimC.nodebt]
  - sql: UPDATE src.C SET Credit = 100 WHERE Id = 3;   -- the bad version is only closed
  - load: 2024-01-03
  - sql: UPDATE src.C SET Credit = 11 WHERE Id = 1; DELETE src.C WHERE Id = 2;
  - load: 2024-01-04
    fails: [2 of 3 live rows changed]
  - expect: SELECT CheckName, Outcome FROM etl.CheckResult WHERE Outcome <> 'passed' ORDER BY LoadId, CheckName
    rows: [[NoDebt, failed], [NoDebt, accepted], [Rich, warned], [One, failed], [Rich, warned]]
  - sql: UPDATE src.S SET Amount = 2 WHERE Id = 1;   -- its stamp stays, so the feed misses it
  - load: 2024-01-05
    with: [only=S]
    fails: ["the total of Amount is 7.75 in the table, and 8.50 in the source"]
  - load: 2024-01-06
    with: [resync, accept=One]
  - expect: SELECT SUM(Amount) FROM dw.FactS
    rows: [[8.5]]
  - sql: UPDATE src.D SET Size = 50 WHERE Size = 5;   -- a correction of a past version
  - load: 2024-01-07
    fails: [check Small failed]
