scenario: A preview and a rebuild of a remote source are each one transaction, although rows are read twice
steps:
  - sql: CREATE TABLE src.C (Id int, Town varchar(10)); INSERT src.C VALUES (1, 'Oslo'), (2, 'Rome');
  - model:
      warehouse: w
      systems: {crm: {remote: true}}
      dimensions:
        C: {source: {system: crm, table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}
        D: {source: {system: crm, table: src.C}, key: Id, scd: 1, columns: {Id: int, Town: varchar(10)}}
  - load: 2024-01-01
  - sql: UPDATE src.C SET Town = 'Bergen' WHERE Id = 1; DELETE src.C WHERE Id = 2;
  - load: 2024-01-02
    with: [preview]
  - expect: SELECT (SELECT COUNT(*) FROM dw.DimC), (SELECT MAX(Town) FROM dw.DimD WHERE Id = 1), (SELECT COUNT(*) FROM etl.Run)
    rows: [[3, Oslo, 1]]
  - sql: INSERT src.C VALUES (1, 'Bodo');
  - load: 2024-01-03
    with: [rebuild=C, only=C]
    fails: [same]
  - expect: SELECT Id, Town FROM dw.DimC WHERE CKey > 0 ORDER BY Id
    rows: [[1, Oslo], [2, Rome]]
  - sql: DELETE src.C WHERE Town = 'Bodo';
  - load: 2024-01-04
    with: [rebuild=C, only=C]
  - expect: SELECT Id, Town FROM dw.DimC WHERE CKey > 0
    rows: [[1, Bergen]]
  - sql: EXEC etl.Undo;
  - expect: SELECT Id, Town FROM dw.DimC WHERE CKey > 0 ORDER BY Id
    rows: [[1, Oslo], [2, Rome]]
