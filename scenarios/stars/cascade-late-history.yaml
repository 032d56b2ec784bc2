scenario: A cascade cuts older versions when history comes late
steps:
  - sql: |
      CREATE TABLE src.Team (Id int, Name varchar(9), At datetime2); INSERT src.Team VALUES (1, 'a', '20230101');
      CREATE TABLE src.Staff (Id int, Team int); INSERT src.Staff VALUES (1, 1);
      CREATE TABLE src.Shift (Id int, At datetime2); INSERT src.Shift VALUES (1, '20240115'), (1, '20240215'), (1, '20240315');
  - model:
      warehouse: w
      dimensions:
        Team: {source: {table: src.Team, effective: At}, key: Id, scd: 2, columns: {Id: int, Name: varchar(9)}}
        Staff: {source: {table: src.Staff}, key: Id, scd: 2, columns: {Id: int}, references: {Team: {from: Team, cascade: true}}}
      facts:
        Shift: {kind: transaction, deletes: keep, source: {table: src.Shift}, grain: [Staff, At], columns: {At: datetime2}, references: {Staff: {as_of: At}}}
  - load: 2024-01-01
  - sql: INSERT src.Team VALUES (1, 'c', '20240301');
  - load: 2024-04-01
  - sql: INSERT src.Team VALUES (1, 'b', '20240201');
  - load: 2024-04-02
  - expect: |
      SELECT t.Name FROM dw.FactShift AS f JOIN dw.DimStaff AS s ON s.StaffKey = f.StaffKey JOIN dw.DimTeam AS t ON t.TeamKey = s.TeamKey ORDER BY f.At
    rows: [[a], [b], [c]]
