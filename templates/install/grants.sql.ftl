<#-- Context: Warehouse -->
<#assign loader = settings.role("loader"), reader = settings.role("reader"), recovery = settings.role("recovery")>
<#assign tables = it.installs?filter(install -> !install.table.isAuxiliary)>
-- Three roles. Run this after deploy.sql and after each upgrade, then add users with ALTER ROLE ... ADD MEMBER.
<@batch>
<#if dialect.chainsOwnership>
-- The loader runs the procedures and reads the logs. It needs no DDL rights, and writes tables
-- only through the procedures, which works where they have the same owner (ownership chaining).
<#else>
-- The loader needs no DDL rights. Babelfish runs a procedure with its caller's rights, so the
-- loader may also write the tables that loads write.
</#if>
-- The scripts in sources/ give the rights to read each source.
IF DATABASE_PRINCIPAL_ID(${loader.literal}) IS NULL CREATE ROLE ${loader};
<#assign rights = dialect.chainsOwnership?then("SELECT", "SELECT, INSERT, UPDATE, DELETE")>
GRANT EXECUTE ON SCHEMA::${etl} TO ${loader};
GRANT ${rights} ON SCHEMA::${etl} TO ${loader};
<#list tables?filter(install -> install.target.isExternal || !dialect.chainsOwnership) as install>
GRANT ${install.target.isExternal?then("SELECT", rights)} ON ${install.table.name} TO ${loader};
</#list>
<#list it.readBySources>
-- Sources read these, some in dynamic SQL, which ownership chaining does not reach.
<#items as name>
GRANT SELECT ON ${name} TO ${loader};
</#items>
</#list>
<#if dialect.chainsOwnership>
<#list it.tableSchemas as schema>
<#list tables?filter(install -> !install.target.isExternal && schema.matches(install.table.name.schema.text))>

-- Where another principal owns the schema, the loader needs rights of its own.
IF (SELECT COUNT(DISTINCT principal_id) FROM sys.schemas WHERE name IN (${etl.literal}, ${schema.literal})) > 1
BEGIN
<#items as install>
    GRANT SELECT, INSERT, UPDATE, DELETE ON ${install.table.name} TO ${loader};
</#items>
END;
</#list>
</#list>
</#if>

-- The recovery role is a loader that may also undo, rebuild and erase. The procedures check for it.
IF DATABASE_PRINCIPAL_ID(${recovery.literal}) IS NULL
BEGIN
    CREATE ROLE ${recovery};
    ALTER ROLE ${loader} ADD MEMBER ${recovery};
END;
<#if dialect.chainsOwnership>
<#list it.loads?filter(load -> load.target.hasSurrogate)>
-- A deleted version returns with its own key, and IDENTITY_INSERT needs ALTER.
<#items as load>
GRANT ALTER ON ${load.target.name} TO ${recovery};
</#items>
</#list>
<#list it.loads?filter(load -> load.erasure??)>
-- An erasure clears the columns that have left the model in dynamic SQL.
<#items as load>
<#list it.installsOf(load.target.table) as install>
GRANT SELECT, UPDATE ON ${install.table.name} TO ${recovery};
</#list>
</#items>
</#list>
</#if>

-- The reader sees the warehouse's tables and views, and neither rejects nor logs.
IF DATABASE_PRINCIPAL_ID(${reader.literal}) IS NULL CREATE ROLE ${reader};
<#list tables?filter(install -> !install.target.table.layout.isStaging) as install>
GRANT SELECT ON ${install.table.name} TO ${reader};
</#list>
<#list it.loads?filter(load -> load.currentView??) as load>
GRANT SELECT ON ${load.currentView} TO ${reader};
</#list>
</@batch>
