<#-- Context: Warehouse -->
<#macro create warehouse>
<#local schemas = [etl] + warehouse.tableSchemas>
<@batch>
<#if dialect.chainsOwnership>
-- A procedure may write the tables of its own owner whoever calls it, so new schemas share an owner:
-- that of one which exists, or else dbo, or else a deployer who may not act for dbo.
DECLARE @Owner nvarchar(258) = QUOTENAME(COALESCE(
    (SELECT TOP (1) p.name
     FROM sys.schemas AS s
     INNER JOIN sys.database_principals AS p ON p.principal_id = s.principal_id
     WHERE s.name IN (<#list schemas as schema>${schema.literal}<#sep>, </#list>)
       AND (IS_ROLEMEMBER(N'db_owner') = 1 OR p.name = USER_NAME() OR IS_ROLEMEMBER(p.name) = 1)
     ORDER BY CASE WHEN s.name = ${etl.literal} THEN 0 ELSE 1 END, s.name),
    CASE WHEN IS_ROLEMEMBER(N'db_owner') = 1 THEN N'dbo' ELSE USER_NAME() END));
<#list schemas as schema>
IF SCHEMA_ID(${schema.literal}) IS NULL EXEC (<@quoted>CREATE SCHEMA ${schema} AUTHORIZATION ${splice("@Owner")};</@quoted>);
</#list>
<#else>
<#list schemas as schema>
IF SCHEMA_ID(${schema.literal}) IS NULL EXEC (<@quoted>CREATE SCHEMA ${schema};</@quoted>);
</#list>
</#if>
</@batch>
</#macro>
