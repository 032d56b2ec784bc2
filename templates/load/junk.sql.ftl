<#-- Context: Warehouse.Step -->
<#import "/load/envelope.ftl" as envelope>
<@envelope.procedure it.procedure it.target "Only checks ${it.target.name.plain}. The loads that refer to it add the combinations that they bring.">
BEGIN TRANSACTION;
EXEC ${etl}.[FinishLoad] @LoadId, 0;
COMMIT TRANSACTION;
</@envelope.procedure>
