<#-- Context: Warehouse -->
<#import "/common.ftl" as c>
<@batch>
<@c.failIf "OBJECT_ID(" + literal(etl + ".[Binding]") + ", N'U') IS NULL" errors.NOT_BOUND
    "This model names its source databases by environment. First run one of the scripts in environments/, or give the runner --env."/>
</@batch>
