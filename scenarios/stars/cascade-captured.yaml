scenario: A cascade cuts a version that the same load has opened
needs: [cdc]
steps:
  - sql: |
      CREATE TABLE src.Team (Id int PRIMARY KEY, Name varchar(9)); INSERT src.Team VALUES (1, 'red');
      CREATE TABLE src.Staff (Id int PRIMARY KEY, Title varchar(9), Team int, Gift bit); INSERT src.Staff VALUES (1, 'hand', 1, NULL);
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table @source_schema = N'src', @source_name = N'Team', @role_name = NULL;
      EXEC sys.sp_cdc_enable_table @source_schema = N'src', @source_name = N'Staff', @role_name = NULL;
  - model:
      warehouse: w
      dimensions:
        Flags: {junk: true, columns: {Gift: bit}}
        Team: {source: {table: src.Team, changes: cdc}, key: Id, scd: 2, durable_key: true, columns: {Id: int, Name: varchar(9)}}
        Staff:
          source: {table: src.Staff, changes: cdc}
          key: Id
          scd: 2
          compare: hash
          columns: {Id: int, Title: varchar(9)}
          references: {Team: {from: Team, cascade: true}, Flags: Flags}
  - load: now
  - sql: |
      UPDATE src.Staff SET Title = 'lead', Gift = 1;
      WAITFOR DELAY '00:00:00.020';
      UPDATE src.Team SET Name = 'blue';
  - load: now
  - expect: |
      SELECT s.Title, t.Name, j.Gift, SIGN(s.FlagsKey) FROM dw.DimStaff AS s JOIN dw.DimTeam AS t ON t.TeamKey = s.TeamKey JOIN dw.DimFlags AS j ON j.FlagsKey = s.FlagsKey
      WHERE s.Id = 1 ORDER BY s.ValidFrom
    rows: [[hand, red, null, 1], [lead, red, 1, 1], [lead, blue, 1, 1]]
