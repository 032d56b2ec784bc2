<#-- Context: Warehouse -->
<#import "/common.ftl" as c>
<@c.procedure "${etl}.[RequireAllTables]" "Fails if a table that is loaded has been dropped. Before a resync, the runner then deploys again.">
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @Any int;
<#list it.steps as step>
    SELECT TOP (1) @Any = 1 FROM ${step.target.name};
</#list>
END;
</@c.procedure>
