scenario: A value that is too long or too large for its column is bad, even if the source has the same kind of type
steps:
  - sql: |
      CREATE TABLE src.Item (Id int, A varchar(9), B nvarchar(9), C char(3), D nchar(3), E varbinary(9), F varbinary(9), G decimal(12,4));
      INSERT INTO src.Item (Id, A, B, G) VALUES (0, 'ab', N'ab', 99.994), (1, 'abc', NULL, NULL), (2, NULL, N'abc', NULL), (7, NULL, NULL, 99.995);
      INSERT INTO src.Item (Id, C, D) VALUES (3, 'abc', NULL), (4, NULL, N'abc');
      INSERT INTO src.Item (Id, E) VALUES (5, 0x010203);
      INSERT INTO src.Item (Id, F) VALUES (6, 0x010203);
  - model:
      warehouse: w
      dimensions:
        Item:
          source: {table: src.Item}
          key: Id
          scd: 1
          bad_rows: quarantine
          columns: {Id: int, A: varchar(2), B: nvarchar(2), C: char(2), D: nchar(2), E: varbinary(2), F: binary(2), G: "decimal(4,2)"}
  - load: 2024-01-01
  - expect: SELECT Id, A, B, CAST(G AS float) FROM dw.DimItem WHERE ItemKey > 0
    rows: [[0, ab, ab, 99.99]]
  - expect: SELECT BusinessKey, LEFT(Reason, 1) FROM etl.Reject ORDER BY BusinessKey
    rows: [["1", A], ["2", B], ["3", C], ["4", D], ["5", E], ["6", F], ["7", G]]
