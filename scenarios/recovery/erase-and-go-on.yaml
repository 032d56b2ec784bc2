scenario: An erasure outlasts bad values, an undo, a rebuild and a backfill, and opens no version
steps:
  - sql: |
      CREATE TABLE src.P (Shop varchar(5), Id int, Email nvarchar(60), Phone nvarchar(20), Name nvarchar(20), Born nvarchar(20), Street nvarchar(20), Tier varchar(5));
      INSERT src.P VALUES ('a', 1, 'secret-1', 'secret-2', 'secret-3', 'secret-4', 'secret-5', '1'), ('a', 2, 'e', 'p', 'n', 'b', 's', '1');
  - model:
      warehouse: w
      dimensions:
        P:
          source: {table: src.P}
          key: [Shop, Id]
          scd: 2
          compare: hash
          columns:
            Shop: varchar(5)
            Id: int
            Email: {type: nvarchar(20), personal: true, required: true, unknown: erased}
            Phone: {type: nvarchar(20), personal: true, scd: 3}
            Name: {type: nvarchar(20), personal: true, scd: 6}
            Born: {type: nvarchar(20), personal: true, scd: 0}
            Tier: int
  - load: 2024-01-01
  - sql: UPDATE src.P SET Email = 'secret-6', Phone = 'secret-7', Name = 'secret-8', Born = 'secret-9' WHERE Id = 1;
  - load: 2024-01-02
  - sql: UPDATE src.P SET Email = 'secret, and far too long to fit' WHERE Id = 1;
  - load: 2024-01-03
    fails: [secret]
  - sql: EXEC etl.Erase N'DimP', N'a | 3';
    fails: [holds nothing of]
  - sql: EXEC etl.Erase N'DimP', N'a | 01';
    fails: [Did you mean a | 1]
  - sql: EXEC etl.Erase N'DimP', N'a | 1', @DryRun = 1;
  - expect: SELECT COUNT(*) FROM dw.DimP WHERE Email LIKE 'secret%'
    rows: [[2]]
  - sql: EXEC etl.Erase N'DimP', N'a | 1';
  - load: 2024-01-04
  - expect: SELECT Id, Email, Phone, PreviousPhone, Name, CurrentName, Born FROM dw.DimP WHERE PKey > 0 ORDER BY Id
    rows: [[1, erased, null, null, null, null, null], [1, erased, null, null, null, null, null], [2, e, p, null, n, n, b]]
  - expect: SELECT (SELECT COUNT(*) FROM etl.LoadLog WHERE ErrorMessage LIKE '%secret%'), (SELECT COUNT(*) FROM etl.FixedViolation)
    rows: [[0, 0]]
  - sql: EXEC etl.Undo;
  - expect: SELECT Email, Phone, Name, CurrentName, Born FROM dw.DimP WHERE Id = 1
    rows: [[erased, null, null, null, null]]
  - sql: UPDATE src.P SET Tier = 'x' WHERE Id = 1;
  - load: 2024-01-05
    fails: [Tier is not a valid int]
  - expect: SELECT COUNT(*) FROM etl.LoadLog WHERE ErrorMessage LIKE '%secret%'
    rows: [[0]]
  - sql: UPDATE src.P SET Tier = '1' WHERE Id = 1;
  - load: 2024-01-06
    with: [rebuild=P]
  - model:
      warehouse: w
      dimensions:
        P:
          source: {table: src.P}
          key: [Shop, Id]
          scd: 2
          compare: hash
          columns:
            Shop: varchar(5)
            Id: int
            Email: {type: nvarchar(20), personal: true, required: true, unknown: erased}
            Street: {type: nvarchar(20), personal: true}
            Tier: int
  - load: 2024-01-07
  - expect: SELECT Id, Email, Street FROM dw.DimP WHERE PKey > 0 ORDER BY Id
    rows: [[1, erased, null], [2, e, s]]
  - sql: EXEC etl.Erase N'DimP', N'a | 2';
  - expect: SELECT Email, Street, Phone, Name, Born FROM dw.DimP WHERE Id = 2
    rows: [[erased, null, null, null, null]]
