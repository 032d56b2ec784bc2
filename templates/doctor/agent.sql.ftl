<#-- Context: Warehouse. A row if Agent runs. It needs VIEW SERVER STATE. -->
<@batch>
SELECT servicename FROM sys.dm_server_services WHERE CHARINDEX(N'Agent', servicename) > 0 AND status = 4;
</@batch>
