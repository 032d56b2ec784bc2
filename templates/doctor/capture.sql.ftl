<#-- Context: Warehouse. The minutes since CDC last captured, if it is on. -->
<@batch>
IF OBJECT_ID(N'cdc.lsn_time_mapping') IS NOT NULL
    SELECT DATEDIFF(minute, MAX(tran_end_time), SYSDATETIME()) FROM cdc.lsn_time_mapping;
</@batch>
