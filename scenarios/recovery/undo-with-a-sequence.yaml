scenario: Undo removes new members whose keys from a sequence are negative
steps:
  - sql: |
      CREATE TABLE src.C (Id int PRIMARY KEY, Town varchar(10), Code varchar(10));
      CREATE TABLE src.S (Id int PRIMARY KEY, CId int, At datetime2, Amt int, Ch datetime2, Code varchar(10));
      INSERT src.C VALUES (1,'Oslo','a'),(2,'Rome','b');
      INSERT src.S VALUES (1,1,'2023-12-01',5,'2023-12-01','b'),(2,2,'2023-12-01',6,'2023-12-20','a');
  - sql: |
      CREATE SEQUENCE src.Q AS int START WITH -100;
  - model:
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, surrogate: {sequence: src.Q}, columns: {Id: int, Town: varchar(10), Code: varchar(10)}}
  - load: 2024-01-01
  - sql: |
      EXEC etl.Undo;
  - expect: SELECT CKey FROM dw.DimC
    rows: [[-1]]
