<#-- Context: SourceSetUp -->
<#import "/cdc/capture.ftl" as capture>
<#import "/cdc/enable.ftl" as enable>
<#assign first = it.extracts[0], role = settings.role("source_reader")>
<#assign isBound = (first.source.system.isBound)!false>
${comment("For the DBA of the source system '" + first.systemName + "'. Run it in "
    + (first.isRemote || isBound)?then("that system's database", first.database???then("the database " + (first.database.text)!, "the warehouse's database"))
    + ". It may be run again.\nIt turns on the change feeds that the model uses, and makes a role with the rights to read them.\nAdd the user who loads to that role. No load ever runs this script.")}
<#if first.database?? && !isBound>
<@batch>
USE ${first.database};
</@batch>
</#if>
<@batch>
IF DATABASE_PRINCIPAL_ID(${role.literal}) IS NULL CREATE ROLE ${role};
<#list it.granted as object>
<#if object.isCall>
IF OBJECT_ID(${object.name.literal}) IS NOT NULL GRANT EXECUTE ON ${object.name} TO ${role};
<#else>
GRANT SELECT ON ${object.name} TO ${role};
</#if>
</#list>
<#list it.elsewhere as object>
${comment("The loader also needs " + object.isCall?then("EXECUTE", "SELECT") + " on " + object.plain + ", and VIEW DEFINITION in its database.")}
</#list>
</@batch>
<#if first.isRemote || dialect.hasSecurityPolicies>
<@batch>
-- A load stops at row-level security, but only if it may see the policies and what each view reads.
-- These rights show the definitions of the database's objects, and none of their rows.
IF OBJECT_ID(N'sys.security_policies') IS NOT NULL
    EXEC (<@quoted>GRANT VIEW DEFINITION TO ${role};
GRANT SELECT ON sys.sql_expression_dependencies TO ${role};</@quoted>);
</@batch>
</#if>
<#list it.versioned as table>
<@batch>
${comment("FOR SYSTEM_TIME also reads the history table of " + table.plain + ".")}
DECLARE @Sql nvarchar(max) = (
    SELECT N'GRANT SELECT ON ' + QUOTENAME(OBJECT_SCHEMA_NAME(history_table_id))
        + N'.' + QUOTENAME(OBJECT_NAME(history_table_id)) + ${literal(" TO " + role + ";")}
    FROM sys.tables
    WHERE object_id = OBJECT_ID(${table.literal}));
IF @Sql IS NULL
    THROW ${errors.SOURCE_NOT_SET_UP}, ${message(table.plain + " is not system-versioned, which `changes: temporal` needs.")}, 1;
EXEC (@Sql);
</@batch>
</#list>
<#if it.tracked?has_content>
<@batch>
IF NOT EXISTS (SELECT 1 FROM sys.change_tracking_databases WHERE database_id = DB_ID())
    ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON (CHANGE_RETENTION = 7 DAYS, AUTO_CLEANUP = ON);
</@batch>
<@batch>
<#list it.tracked as table>
IF NOT EXISTS (SELECT 1 FROM sys.change_tracking_tables WHERE object_id = OBJECT_ID(${table.literal}))
    ALTER TABLE ${table} ENABLE CHANGE_TRACKING;
GRANT VIEW CHANGE TRACKING ON ${table} TO ${role};
</#list>
</@batch>
</#if>
<#if it.captured?has_content>
<@batch>
-- Capture needs SQL Server Agent. While Agent is stopped, the transaction log cannot be truncated.
-- TRUNCATE TABLE stops working on each captured table, so check that the application does not use it.
IF NOT EXISTS (SELECT 1 FROM sys.databases WHERE database_id = DB_ID() AND is_cdc_enabled = 1)
    EXEC sys.sp_cdc_enable_db;
</@batch>
<@batch>
GRANT SELECT ON SCHEMA::cdc TO ${role};
</@batch>
<#list it.captured as captured>
<@batch>
<@enable.table captured role/>
</@batch>
</#list>
<#list it.wrappedAtSource as x>
<@batch>
IF SCHEMA_ID(${etl.literal}) IS NULL EXEC (<@quoted>CREATE SCHEMA ${etl} AUTHORIZATION [dbo];</@quoted>);

${comment(capture.aboutChanges(x) + "\nIt is here to be called by hand. The load runs the same query.")}
<@capture.declare/>
<@capture.findInstance x.tracking.followed[0] "" "" false/>
DECLARE @Sql nvarchar(max) = <@quoted max=true>
    CREATE OR ALTER FUNCTION ${x.tracking.wrapper("Changes")} (@FromLsn binary(10), @ToLsn binary(10))
    RETURNS TABLE
    AS RETURN (
<@indent by=8><@capture.changes x "cdc." + splice("QUOTENAME(N'fn_cdc_get_all_changes_' + @Found)") + "(@FromLsn, @ToLsn, N'all update old')" ""/></@indent>
    );
</@quoted>;
EXEC (@Sql);
</@batch>
</#list>
</#if>
