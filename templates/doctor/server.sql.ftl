<#-- Context: Warehouse. One row, for doctor.Host. -->
<@batch>
SELECT CAST(SERVERPROPERTY('ProductVersion') AS nvarchar(128)), CAST(SERVERPROPERTY('Edition') AS nvarchar(128)),
       CAST(SERVERPROPERTY('EngineEdition') AS int), DB_NAME(), compatibility_level, is_read_committed_snapshot_on,
       CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS nvarchar(128)),
       CAST(DATABASEPROPERTYEX(N'tempdb', 'Collation') AS nvarchar(128)),
       CASE WHEN CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS nvarchar(128)) = N'READ_ONLY' THEN 0 ELSE 1 END
FROM sys.databases
WHERE name = DB_NAME();
</@batch>
