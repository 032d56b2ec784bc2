scenario: Long lines are never broken inside a string, also after a name that is joined in at run time
steps:
  - sql: |
      CREATE TABLE src.S (Id bigint PRIMARY KEY, At datetime2, Town varchar(200));
      INSERT src.S VALUES (1, '2023-01-01', 'Ely');
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table N'src', N'S', @role_name = NULL;
  - model:
      warehouse: w
      facts:
        T:
          kind: transaction
          source:
            query: SELECT * FROM src.S
            where: Town <> 'a b c d e f g h i j k l m n o p q r s t u v w x y z, a b c d e f g h i j k l m n o p q r s t u v w x y z'
            changes: cdc
            tracks: {src.S: Id}
          grain: Id
          deletes: remove
          columns: {Id: int, At: datetime2}
  - load: now
  - sql: |
      INSERT src.S VALUES (2, '2023-01-02 10:00', 'Rye'),
          (3, NULL, 'a b c d e f g h i j k l m n o p q r s t u v w x y z, a b c d e f g h i j k l m n o p q r s t u v w x y z');
  - load: now
  - expect: SELECT Id, At FROM dw.FactT ORDER BY Id
    rows: [[1, 2023-01-01], [2, 2023-01-02 10:00:00]]
