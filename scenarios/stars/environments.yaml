scenario: A warehouse reads the databases of its environment, and refuses another environment's
steps:
  - sql: |
      CREATE DATABASE StarsErpTest;
      GO
      CREATE DATABASE StarsErpLive;
      GO
      CREATE DATABASE StarsErpMoved;
      GO
      USE StarsErpTest; CREATE TABLE dbo.Item (Id int, Name varchar(9)); INSERT dbo.Item VALUES (1, 'test');
      GO
      USE StarsErpLive; CREATE TABLE dbo.Item (Id int, Name varchar(9)); INSERT dbo.Item VALUES (1, 'it''s live');
      GO
      USE StarsErpMoved; CREATE TABLE dbo.Item (Id int, Name varchar(9)); INSERT dbo.Item VALUES (1, 'moved');
  - model:
      warehouse: w
      environments: {test: {erp: StarsErpTest}, prod: {erp: StarsErpLive}}
      dimensions:
        Item: {source: {system: erp, table: dbo.Item}, key: Id, scd: 1, columns: {Id: int}}
  - load: 2024-01-01
    fails: [--env]
  - load: 2024-01-01
    with: [env=other]
    fails: [no environment other]
  - load: 2024-01-01
    with: [env=prod]
  - load: 2024-01-02
    with: [env=test]
    fails: [bound to the environment prod]
  - model:
      warehouse: w
      environments: {test: {erp: StarsErpTest}, prod: {erp: StarsErpLive}}
      dimensions: &dimensions
        Item: {source: {system: erp, table: dbo.Item}, key: Id, scd: 1, columns: {Id: int, Name: varchar(9)}}
  - load: 2024-01-02
  - expect: SELECT Name FROM dw.DimItemCurrent
    rows: [[it's live]]
  - model:
      warehouse: w
      environments: {test: {erp: StarsErpTest}, prod: {erp: StarsErpMoved}}
      dimensions: *dimensions
  - load: 2024-01-03
    with: [env=prod]
    migrate: false
  - expect: SELECT Name FROM dw.DimItemCurrent
    rows: [[moved]]
