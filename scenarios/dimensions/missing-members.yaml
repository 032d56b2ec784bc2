scenario: A missing member is inferred, unknown or a bad row, also in a chain of self references
steps:
  - sql: |
      CREATE TABLE src.Shop (Land char(2), No int, Name varchar(9));
      CREATE TABLE src.Sale (Id int, Land char(2), A int, B int, C int);
      CREATE TABLE src.E (Id int, Name varchar(9), Boss int);
      INSERT INTO src.Shop VALUES ('NO', 1, 'Oslo'), ('--', 0, 'real');
      INSERT INTO src.Sale VALUES (1, 'no', 1, 1, 1), (2, 'NO', 2, 3, NULL), (3, NULL, 1, 1, 1), (4, '--', 0, 0, 0);
      INSERT INTO src.E VALUES (1, 'too long', NULL), (2, 'b', 1), (3, 'c', 2), (4, 'd', 5), (5, 'e', NULL);
  - model:
      warehouse: w
      dimensions:
        Shop:
          source: {table: src.Shop}
          key: [Land, No]
          scd: 2
          unknown_key: 0
          columns: {Land: {type: char(2), unknown: "--"}, No: {type: int, unknown: 0}, Name: {type: varchar(9), scd: 0, unknown: n/a}}
        E:
          source: {table: src.E}
          key: Id
          scd: 1
          bad_rows: quarantine
          columns: {Id: int, Name: varchar(3)}
          references: {Boss: {dimension: E, from: Boss, missing: fail}}
      facts:
        Sale:
          kind: transaction
          source: {table: src.Sale}
          grain: Id
          deletes: remove
          foreign_keys: true
          columns: {Id: int}
          references:
            A: {dimension: Shop, from: [Land, A]}
            B: {dimension: Shop, from: [Land, B], missing: unknown}
            C: {dimension: Shop, from: [Land, C], missing: fail, column: Third}
  - load: 2024-01-01
  - load: 2024-01-02
  - expect: &sales |
      SELECT f.Id, a.Name, a.IsInferred, a.IsDeleted, b.Name, c.Name FROM dw.FactSale AS f JOIN dw.DimShop AS a ON a.ShopKey = f.AKey
      JOIN dw.DimShop AS b ON b.ShopKey = f.BKey JOIN dw.DimShop AS c ON c.ShopKey = f.Third ORDER BY f.Id
    rows: [[1, Oslo, 0, 0, Oslo, Oslo], [2, n/a, 1, 0, n/a, n/a], [3, n/a, 0, 0, n/a, n/a], [4, real, 0, 0, real, real]]
  - expect: SELECT e.Id, b.Id FROM dw.DimE AS e JOIN dw.DimE AS b ON b.EKey = e.BossKey WHERE e.EKey <> -1 ORDER BY 1
    rows: [[4, 5], [5, ~]]
  - sql: INSERT INTO src.Shop VALUES ('NO', 2, 'Bergen'), ('NO', 3, 'Bodo');
  - load: 2024-01-03
  - expect: *sales
    rows: [[1, Oslo, 0, 0, Oslo, Oslo], [2, Bergen, 0, 0, Bodo, n/a], [3, n/a, 0, 0, n/a, n/a], [4, real, 0, 0, real, real]]
  - sql: INSERT INTO src.Sale VALUES (5, 'SE', 1, 1, 2);
  - load: 2024-01-04
    fails: [FactSale, missing, DimShop]
  - expect: SELECT COUNT(*), (SELECT COUNT(*) FROM etl.FixedViolation) FROM dw.DimShop
    rows: [[5, 0]]
