scenario: A pair of types with no faithful conversion is refused, and the `from` in the message works
steps:
  - sql: |
      CREATE TABLE src.Part (Id int NOT NULL PRIMARY KEY, Made time NULL);
      INSERT src.Part VALUES (1, '00:01:05');
  - model: {warehouse: w, dimensions: {Part: {source: {table: src.Part}, key: Id, scd: 1, columns: {Id: int, Made: int}}}}
  - load: 2024-01-01
    fails: [Made is time, conversion to int, "DATEDIFF(second, CAST('00:00' AS time), [Made])"]
  - model:
      warehouse: w
      dimensions:
        Part:
          source: {table: src.Part}
          key: Id
          scd: 1
          columns:
            Id: int
            Made: {type: int, from: "DATEDIFF(second, CAST('00:00' AS time), [Made])"}
  - load: 2024-01-02
  - expect: SELECT Made FROM dw.DimPart WHERE Id = 1
    rows: [[65]]
