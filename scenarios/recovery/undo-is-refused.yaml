scenario: An undo that could not be exact is refused whole
steps:
  - sql: CREATE TABLE src.S (Id int, Amount int, M datetime2); INSERT src.S VALUES (1, 1, '2023-12-01'), (2, 2, '2023-12-02');
  - model:
      warehouse: w
      keep_undo: 2 days
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, grain: Id, columns: {Id: int, Amount: int}}
  - load: 2024-01-01
  - sql: UPDATE src.S SET Amount = 20, M = '2024-01-04' WHERE Id = 2;
  - load: 2024-01-05
  - {sql: EXEC etl.Undo @RunId = 1;, fails: [keep_undo]}
  - {sql: EXEC etl.Undo @RunId = 9;, fails: [no run 9]}
  - sql: TRUNCATE TABLE dw.FactS;
  - {sql: EXEC etl.Undo;, fails: [FactS has been emptied]}
  - load: 2024-01-06
  - {sql: EXEC etl.Undo @RunId = 2;, fails: [emptied table]}
  - model:
      warehouse: w
      keep_undo: 2 days
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, grain: Id, columns: {Id: int, Amount: bigint}}
  - load: 2024-01-06
  - {sql: EXEC etl.Undo;, fails: [migration]}
  - model:
      warehouse: w
      keep_undo: 0
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, grain: Id, columns: {Id: int, Amount: bigint}}
  - load: 2024-01-07
    with: [rebuild=S]
  - load: 2024-01-07
    with: [preview]
  - {sql: EXEC etl.Undo;, fails: ["keep_undo: 0"]}
  - expect: SELECT SUM(Amount), @@TRANCOUNT FROM dw.FactS
    rows: [[21, 0]]
