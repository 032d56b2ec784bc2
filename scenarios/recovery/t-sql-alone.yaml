scenario: Every recovery works from T-SQL alone, beside bad rows
steps:
  - sql: |
      CREATE TABLE src.P (Shop varchar(5), Id int, Email nvarchar(60), Tier varchar(5));
      INSERT src.P VALUES ('a', 1, 'secret-1', '1'), ('a', 2, 'two', '1');
      CREATE TABLE src.S (SaleId int, Shop varchar(5), Id int, SoldAt datetime2, Amount varchar(5), M datetime2);
      INSERT src.S VALUES (1, 'a', 1, '2023-01-31', '1', '2023-01-01'), (2, 'a', 2, '2023-02-28T18:00:00', '2', '2023-06-01');
  - model:
      warehouse: w
      dimensions:
        P:
          source: {table: src.P}
          key: [Shop, Id]
          scd: 2
          compare: hash
          bad_rows: quarantine
          columns: {Shop: varchar(5), Id: int, Email: {type: nvarchar(20), personal: true}, Tier: int}
      facts:
        S:
          kind: revisioned
          source: {table: src.S, changes: {watermark: M}}
          deletes: remove
          bad_rows: quarantine
          foreign_keys: true
          grain: SaleId
          columns: {SaleId: int, SoldAt: datetime2, Amount: int}
          references: {P: {from: [Shop, Id], as_of: SoldAt}}
  - load: 2024-01-01
  - sql: |
      UPDATE src.P SET Email = 'secret-2' WHERE Id = 1; UPDATE src.P SET Tier = 'x' WHERE Id = 2;
      UPDATE src.S SET Amount = CASE SaleId WHEN 1 THEN 'x' ELSE '20' END;
      EXEC etl.Preview @At = '2024-01-02', @Resync = 1;
  - expect: &counts SELECT (SELECT COUNT(*) FROM dw.DimP), (SELECT COUNT(*) FROM dw.FactS), (SELECT COUNT(*) FROM etl.Reject), @@TRANCOUNT
    rows: [[3, 2, 0, 0]]
  - sql: |
      EXEC etl.RunLoad N'DimP', '2024-01-02';
      EXEC etl.RunLoad N'FactS', '2024-01-02', @Resync = 1, @Range = N'SoldAt:2023-02-01..2023-02-28';
  - expect: *counts
    rows: [[4, 3, 1, 0]]
  - {sql: "EXEC etl.RunLoad N'FactS', @Resync = 1, @Range = N'SoldAt:2023-02-30..2023-03-01';", fails: [is no range]}
  - sql: |
      UPDATE src.P SET Email = 'secret, and too long to fit', Tier = 'y' WHERE Id = 1;
      EXEC etl.RunLoad N'DimP', '2024-01-03';
      EXEC etl.Erase N'DimP', N'a | 1';
      EXEC etl.RunLoad N'DimP', '2024-01-03';
  - {sql: "EXEC etl.Erase N'DimP', N'a | x';", fails: [is no key of DimP]}
  - {sql: "EXEC etl.Erase N'DimP', N'a | 7';", fails: [holds nothing]}
  - expect: |
      SELECT (SELECT COUNT(*) FROM dw.DimP WHERE Email LIKE 'secret%'), (SELECT COUNT(*) FROM etl.Reject WHERE RowData LIKE '%secret%'),
             (SELECT COUNT(*) FROM etl.Reject WHERE Reason LIKE 'Tier%' AND Status = 'open'), (SELECT COUNT(*) FROM etl.Erasure), @@TRANCOUNT
    rows: [[0, 0, 2, 1, 0]]
  - sql: |
      UPDATE src.P SET Tier = '1' WHERE Id = 1;
      EXEC etl.Rebuild N'DimP', @At = '2024-01-04';
      EXEC etl.Rebuild N'FactS', @At = '2024-01-04';
      EXEC etl.History;
  - expect: SELECT d.Id, d.Email, d.IsInferred, f.Amount, f.Revision FROM dw.DimP AS d LEFT JOIN dw.FactS AS f ON f.PKey = d.PKey WHERE d.PKey > 0 ORDER BY d.Id
    rows: [[1, null, 0, null, null], [2, null, 1, 20, 1]]
  - sql: |
      DECLARE @Second bigint = (SELECT MIN(RunId) FROM etl.Run WHERE RunId > 1);
      EXEC etl.Undo @Second;
  - expect: *counts
    rows: [[3, 2, 0, 0]]
  - expect: SELECT Id, Email FROM dw.DimP WHERE PKey > 0 ORDER BY Id
    rows: [[1, null], [2, two]]
