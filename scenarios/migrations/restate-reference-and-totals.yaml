scenario: A restated reference and a restated total open no revision
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10)); INSERT src.C VALUES (1, 'Oslo'), (2, 'Rome');
      CREATE TABLE src.S (RowId int, K int, Buyer int, Payer int, Net int, Gross int, M datetime2);
      INSERT src.S VALUES (1, 1, 1, 2, 8, 10, '2023-01-01'), (2, 1, 1, 2, 16, 20, '2023-01-01'), (3, 2, 1, 1, 4, 5, '2023-01-01');
  - model:
      warehouse: w
      dimensions: &d {C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}}
      facts:
        S: &s
          kind: revisioned
          source: {table: src.S, changes: {watermark: M}, key: {RowId: int}}
          grain: K
          columns: {K: int, Amount: {type: int, from: Net, aggregate: sum}}
          references: {C: {from: Buyer}}
  - load: 2024-01-01
  - sql: UPDATE src.C SET Town = 'Bergen' WHERE Id = 1;
  - load: 2024-02-01
  - model:
      warehouse: w
      dimensions: *d
      facts:
        S: {<<: *s, columns: {K: int, Amount: {type: int, from: Gross, aggregate: sum}}, references: {C: {from: Payer}}}
  - load: 2024-03-01
    with: [restate=S.Amount, restate=S.C]
  - load: 2024-03-02
    with: [resync]
  - expect: SELECT f.K, f.Revision, f.Amount, d.Town FROM dw.FactS f JOIN dw.DimC d ON d.CKey = f.CKey ORDER BY f.K
    rows: [[1, 1, 30, Rome], [2, 1, 5, Oslo]]
