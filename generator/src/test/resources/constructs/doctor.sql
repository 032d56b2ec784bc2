-- uses: sys.dm_server_services
-- record: docs sys-dm-server-services-transact-sql
SELECT COUNT(*) FROM sys.dm_server_services WHERE CHARINDEX(N'Agent', servicename) > 0 AND status = 4
=> 1
