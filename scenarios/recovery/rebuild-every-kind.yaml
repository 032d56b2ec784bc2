scenario: A rebuild forgets versions, revisions, periods and gone rows, keeps members' keys, and can be undone
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10), Born int, Tier int);
      INSERT src.C VALUES (1, 'Oslo', 1970, 1), (2, 'Rome', 1980, 1), (3, 'Bern', 1990, 1);
      CREATE TABLE src.S (SaleId int, Id int, Amount int, SoldAt datetime2, M datetime2);
      INSERT src.S VALUES (1, 1, 10, '2023-12-01', '2023-12-01'), (2, 2, 20, '2023-12-01', '2023-12-01'), (3, 1, 30, '2023-12-01', '2023-12-01');
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, compare: hash, columns: {Id: int, Town: varchar(10), Born: {type: int, scd: 0}, Tier: {type: int, scd: 3}}}
      facts:
        S: {kind: transaction, source: {table: src.S, changes: {watermark: M}}, grain: SaleId, foreign_keys: true, columns: {SaleId: int, Amount: int, SoldAt: datetime2}, references: {C: {as_of: SoldAt}}}
        Total: {kind: transaction, source: {table: src.S, changes: {watermark: M}, key: {SaleId: int}}, grain: Id, columns: {Id: int, Amount: {type: int, aggregate: sum}}}
        Stock: {kind: periodic_snapshot, period: day, source: {table: src.S}, grain: SaleId, columns: {SaleId: int, Amount: int}}
  - load: 2024-01-01
  - sql: |
      UPDATE src.C SET Town = 'Bergen', Born = 1971, Tier = 2 WHERE Id = 1; DELETE src.C WHERE Id > 1;
      DELETE src.S WHERE SaleId = 3;
  - load: 2024-01-02
  - sql: |
      SELECT * INTO src.WasC FROM dw.DimC; SELECT * INTO src.WasS FROM dw.FactS;
      SELECT * INTO src.WasTotal FROM dw.FactTotal; SELECT * INTO src.WasStock FROM dw.FactStock;
  - load: 2024-01-03
    with: [rebuild=C, rebuild=S, dry-run]
  - load: 2024-01-03
    with: [rebuild=C, only=C]
  - expect: SELECT Id, Town, Born, Tier, PreviousTier, IsInferred, ValidFrom FROM dw.DimC WHERE CKey > 0 ORDER BY Id
    rows: [[1, Bergen, 1971, 2, null, 0, 0001-01-01], [2, null, null, null, null, 1, 0001-01-01]]
  - expect: SELECT COUNT(*) FROM dw.DimC AS d JOIN src.WasC AS w ON w.CKey = d.CKey AND w.Id = d.Id AND w.IsCurrent = 1
    rows: [[2]]
  - expect: SELECT f.SaleId, d.Id FROM dw.FactS AS f JOIN dw.DimC AS d ON d.CKey = f.CKey ORDER BY f.SaleId
    rows: [[1, 1], [2, 2], [3, 1]]
  - load: 2024-01-04
    with: [rebuild=S, rebuild=Total, rebuild=Stock]
  - expect: SELECT (SELECT COUNT(*) FROM dw.FactS), (SELECT SUM(Amount) FROM dw.FactTotal), (SELECT COUNT(*) FROM dw.FactStock)
    rows: [[2, 30, 2]]
  - sql: EXEC etl.Undo @RunId = 3;
  - expect: |
      SELECT (SELECT COUNT(*) FROM (SELECT * FROM dw.DimC UNION SELECT * FROM src.WasC) AS u), (SELECT COUNT(*) FROM dw.DimC),
             (SELECT COUNT(*) FROM (SELECT * FROM dw.FactS INTERSECT SELECT * FROM src.WasS) AS u),
             (SELECT COUNT(*) FROM (SELECT * FROM dw.FactTotal INTERSECT SELECT * FROM src.WasTotal) AS u),
             (SELECT COUNT(*) FROM (SELECT * FROM dw.FactStock INTERSECT SELECT * FROM src.WasStock) AS u)
    rows: [[7, 7, 3, 2, 5]]
  - sql: DELETE src.S;
  - load: 2024-01-05
    with: [rebuild=S, only=S]
    fails: [mass delete]
  - expect: SELECT COUNT(*) FROM dw.FactS
    rows: [[3]]
  - sql: EXEC etl.Rebuild N'FactS', @AllowMassDelete = 1;
  - expect: SELECT COUNT(*) FROM dw.FactS
    rows: [[0]]
