scenario: Keys are compared as converted in where and among rejects, and a date watermark looks back a day
steps:
  - sql: |
      CREATE TABLE src.S (Id varchar(9), Status varchar(9), V varchar(9), Day date);
      INSERT src.S VALUES ('07', 'open', '1', '2023-01-01'), ('8', 'open', 'bad', '2023-01-01'), ('x', 'open', '1', '2023-01-01'),
                          ('y', 'open', '1', '2023-01-01'), ('9', 'open', '1', '2023-12-02');
  - model:
      warehouse: w
      systems: {far: {remote: true}}
      facts:
        S: &s {kind: transaction, source: {table: src.S, where: "Status = 'open'", changes: {watermark: Day}}, bad_rows: quarantine, grain: Id, columns: {Id: int, V: int}}
        R: {<<: *s, source: {system: far, table: src.S, where: "Status = 'open'", changes: {watermark: Day}}}
  - load: 2024-01-01
  - sql: |
      INSERT src.S VALUES ('7', 'void', '2', '2023-12-02'), ('10', 'open', '1', '2023-12-01');
      UPDATE src.S SET Id = '008', V = '3', Day = '2023-12-02' WHERE Id = '8';
      UPDATE src.S SET V = '2', Day = '2023-12-02' WHERE Id = 'x';
  - load: 2024-01-02
  - expect: SELECT Id, V FROM dw.FactS ORDER BY Id
    rows: &rows [[7, 1], [8, 3], [9, 1], [10, 1]]
  - expect: SELECT Id, V FROM dw.FactR ORDER BY Id
    rows: *rows
  - expect: SELECT BusinessKey, Status, COUNT(*) FROM etl.Reject GROUP BY BusinessKey, Status ORDER BY 1, 2
    rows: [["8", superseded, 2], [x, open, 2], [x, superseded, 2], [y, open, 2]]
