scenario: After an undo that skips changes, a temporal table's bad night is not replayed
needs: [temporal]
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, Town varchar(10),
          F datetime2 GENERATED ALWAYS AS ROW START, T datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (F, T))
      WITH (SYSTEM_VERSIONING = ON);
      INSERT src.C (Id, Town) VALUES (1, 'Oslo'), (2, 'Rome');
  - model: {warehouse: w, dimensions: {C: {source: {table: src.C, changes: temporal}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}}}
  - load: now
  - sql: UPDATE src.C SET Town = '?';
  - load: now
  - sql: UPDATE src.C SET Town = CASE Id WHEN 1 THEN 'Oslo' ELSE 'Milan' END;
  - sql: EXEC etl.Undo @SkipChanges = 1;
  - load: now
  - sql: UPDATE src.C SET Town = 'Bergen' WHERE Id = 1;
  - load: now
  - expect: SELECT Id, Town FROM dw.DimC WHERE CKey > 0 ORDER BY Id, ValidFrom
    rows: [[1, Oslo], [1, Bergen], [2, Rome], [2, Milan]]
