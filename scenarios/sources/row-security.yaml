scenario: A policy that filters a source stops its load, until the model accepts it
needs: [sqlserver]
steps:
  - sql: |
      CREATE TABLE src.Client (Id int PRIMARY KEY, Region int);
      CREATE TABLE src.Note (Id int PRIMARY KEY, Region int);
      INSERT src.Client VALUES (1, 1), (2, 1), (3, 2);
      GO
      CREATE VIEW src.Near AS SELECT Id FROM src.Client;
      GO
      CREATE VIEW src.Far AS SELECT Id FROM src.Near;
      GO
      CREATE FUNCTION src.MaySee (@Region int) RETURNS TABLE WITH SCHEMABINDING AS RETURN SELECT 1 AS Yes WHERE @Region = 1;
      GO
      CREATE SECURITY POLICY src.Notes ADD FILTER PREDICATE src.MaySee(Region) ON src.Note;
      GO
      CREATE SECURITY POLICY src.Clients ADD FILTER PREDICATE src.MaySee(Region) ON src.Client WITH (STATE = OFF);
  - model:
      warehouse: w
      dimensions:
        Client: {source: {table: src.Far}, key: Id, scd: 1, columns: {Id: int}}
  # One policy is off, and the other is on a table that nothing reads.
  - load: 2024-01-01
  - sql: ALTER SECURITY POLICY src.Clients WITH (STATE = ON)
  - load: 2024-01-02
    fails: [row-level security, "row_security: accept"]
  - expect: &live SELECT Id FROM dw.DimClient WHERE Id > 0 AND IsDeleted = 0 ORDER BY Id
    rows: [[1], [2], [3]]
  - model:
      warehouse: w
      dimensions:
        Client: {source: {table: src.Far, row_security: accept}, key: Id, scd: 1, columns: {Id: int}}
  - load: 2024-01-03
  - expect: *live
    rows: [[1], [2]]
