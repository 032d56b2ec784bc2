scenario: Each value that would not survive its conversion is a reject, with its reason
steps:
  - sql: |
      CREATE TABLE src.T (Id nvarchar(20), I nvarchar(30), F float, D nvarchar(30), Day nvarchar(30), G nvarchar(50),
                          V nvarchar(30), N nvarchar(30), B varbinary(10), R nvarchar(5) DEFAULT N'r');
      INSERT INTO src.T (Id, I, F, D, Day, G, V, N, B)
      VALUES (N'1', N'7', 255, N'999.99', N'2024-02-29', N'6F9619FF-8B86-D011-B42D-00C04FC964FF', N'é€x', N'日本語', 0x0100);
      INSERT INTO src.T (Id, I) VALUES (N'2', N'seven'), (N'3', N''), (N'4', N'2147483648');
      INSERT INTO src.T (Id, F) VALUES (N'5', 256), (N'6', 1.5), (N'7', -1);
      INSERT INTO src.T (Id, D) VALUES (N'8', N'1000'), (N'9', N'x');
      INSERT INTO src.T (Id, Day) VALUES (N'10', N'2023-02-29'), (N'11', N'');
      INSERT INTO src.T (Id, G) VALUES (N'12', N'no guid');
      INSERT INTO src.T (Id, V) VALUES (N'13', N'abcd'), (N'14', N'a   b');
      INSERT INTO src.T (Id, N) VALUES (N'15', N'abcd'), (N'16', N'abc ');
      INSERT INTO src.T (Id, B) VALUES (N'17', 0x010000);
      INSERT INTO src.T (Id, R) VALUES (N'18', NULL), (N'19', N'a'), (N'19', N'A'), (N'20', N'a'), (N'20', N'a'), (NULL, N'a'), (N'x', N'a');
  - model:
      warehouse: w
      dimensions:
        T:
          source: {table: src.T}
          key: Id
          scd: 1
          bad_rows: quarantine
          columns: {Id: int, I: int, F: tinyint, D: "decimal(5,2)", Day: date, G: uniqueidentifier, V: varchar(3),
                    N: nvarchar(3), B: varbinary(2), R: {type: nvarchar(5), required: true}}
  - load: 2024-01-01
  - load: 2024-01-02
  - expect: SELECT Id, I, F, D, Day, V, N, B, UpdatedLoadId - CreatedLoadId FROM dw.DimT WHERE TKey <> -1 ORDER BY Id
    rows: [[1, 7, 255, 999.99, 2024-02-29, é€x, 日本語, 0x0100, 0], [20, ~, ~, ~, ~, ~, ~, ~, 0]]
  - expect: SELECT LEFT(Reason, 13), COUNT(*) FROM etl.Reject WHERE Status = 'open' GROUP BY LEFT(Reason, 13) ORDER BY MIN(COALESCE(TRY_CAST(BusinessKey AS int), 99)), 1
    rows: [["I is not a va", 3], ["F is not a va", 3], ["D is not a va", 2], ["Day is not a ", 2], ["G is not a va", 1], ["V is too long", 2],
           ["N is too long", 2], ["B is too long", 1], [R is NULL, 1], ["another row h", 2], ["Id is not a v", 1], [Id is NULL, 1]]
  - sql: UPDATE src.T SET I = N'0' WHERE Id IN (N'2', N'3'); DELETE FROM src.T WHERE Id IS NULL OR Id = N'x';
  - load: 2024-01-03
  - expect: SELECT BusinessKey FROM etl.Reject WHERE Status = 'superseded' AND BusinessKey <> 'NULL' ORDER BY 1
    rows: [["2"], ["3"], [x]]
  # Empty text is bad even where the zero that T-SQL makes of it is the stored value.
  - sql: UPDATE src.T SET I = N'' WHERE Id = N'3';
  - load: 2024-01-04
  - expect: SELECT BusinessKey FROM etl.Reject WHERE Status = 'superseded' AND BusinessKey <> 'NULL' ORDER BY 1
    rows: [["2"], [x]]
