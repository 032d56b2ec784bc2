scenario: Renames are undone across several releases and made again
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10), Boss int); INSERT src.C VALUES (1, 'Oslo', 1);
  - model: &first
      warehouse: w
      dimensions:
        C: &c {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: {type: varchar(10), scd: 6}}, references: {Boss: {dimension: C, from: Boss, scd: 1}}}
  - load: 2024-01-01
  - sql: UPDATE src.C SET Town = 'Bergen';
  - load: 2024-02-01
  - model: &second
      warehouse: w
      dimensions:
        C:
          <<: *c
          key: No
          columns: {No: {type: int, from: Id, renamed_from: Id}, City: {type: varchar(10), scd: 6, from: Town, renamed_from: Town}}
          references: {Chief: {dimension: C, from: Boss, scd: 1, renamed_from: Boss}}
  - load: 2024-03-01
  - model:
      warehouse: w
      dimensions:
        C: {<<: *c, columns: {Id: int, Place: {type: varchar(10), scd: 6, from: Town, renamed_from: City}}}
  - load: 2024-04-01
  - model: *first
  - load: 2024-05-01
  - expect: SELECT Town, CurrentTown, SIGN(BossKey) FROM dw.DimC WHERE Id = 1 ORDER BY ValidFrom
    rows: &rows [[Oslo, Bergen, 1], [Bergen, Bergen, 1]]
  - model: *second
  - load: 2024-06-01
  - expect: SELECT City, CurrentCity, SIGN(ChiefKey) FROM dw.DimC WHERE No = 1 ORDER BY ValidFrom
    rows: *rows
  - expect: SELECT COUNT(*) FROM etl.KeptColumn
    rows: [[0]]
