<#-- Context: Warehouse -->
<#assign why = message("This model names its source databases by environment. First run one of the scripts in environments/, or give the runner --env.")>
<@batch>
IF OBJECT_ID(${literal(etl + ".[Binding]")}, N'U') IS NULL
    THROW ${errors.NOT_BOUND}, ${why}, 1;
</@batch>
