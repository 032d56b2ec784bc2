<#-- Context: Warehouse -->
<@batch>
SELECT TOP (1) ModelHash, Warehouse FROM ${etl}.[Manifest] ORDER BY ManifestId DESC;
</@batch>
