<#-- Context: SqlProject -->
<#list it.schemas as schema>
<@batch>
CREATE SCHEMA ${schema} AUTHORIZATION [dbo];
</@batch>
</#list>
