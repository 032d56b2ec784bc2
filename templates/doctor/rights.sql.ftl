<#-- Context: Warehouse -->
<@batch>
SELECT USER_NAME(), CASE WHEN USER_NAME() = N'dbo' THEN 1 ELSE IS_ROLEMEMBER(N'db_owner') END,
       CASE WHEN OBJECT_ID(${literal(etl + ".[Manifest]")}) IS NULL THEN 0 ELSE 1 END,
       IS_ROLEMEMBER(${settings.role("loader").literal}),
       HAS_PERMS_BY_NAME(${literal(etl + ".[RunLoad]")}, N'OBJECT', N'EXECUTE');
</@batch>
