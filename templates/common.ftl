<#--
  Macros for every template. Each template also sees:
    etl, dialect, settings   the control schema, the Dialect and the Settings
    declares                 true for a database project, which takes plain CREATE statements
    <@batch>                 one batch, made safe for sqlcmd and ended with GO
    <@indent by=4>           an indented block
    <@quoted max=false>      a block as a string expression; splice("@Variable") joins a value in
    literal(), argument(), message(), comment()
                             text as an expression, as one literal, as THROW's literal, as a comment
  An interpolated value of several lines is aligned under its first character.
-->

<#-- One batch that creates or replaces a procedure, view or function. The body follows its name. -->
<#macro module kind name about>
<#if !dialect.hasCreateOrAlter && !declares>
<@batch>
DROP ${kind} IF EXISTS ${name};
</@batch>
</#if>
<@batch>
${comment(about)}
CREATE<#if dialect.hasCreateOrAlter && !declares> OR ALTER</#if> ${kind} ${name}
<#nested>
</@batch>
</#macro>

<#macro procedure name about>
<@module kind="PROCEDURE" name=name about=about>
<#nested>
</@module>
</#macro>

<#-- Runs statements that name columns which may not exist when the batch is compiled. -->
<#macro deferred>
EXEC (<@quoted>
<@indent><#nested></@indent>
</@quoted>);
</#macro>

<#function all conditions>
<#return (conditions?size == 0)?then("1 = 1", conditions?join(" AND "))>
</#function>

<#function where conditions>
<#return conditions?has_content?then(" WHERE " + conditions?join(" AND "), "")>
</#function>

<#-- Context: Upsert -->
<#macro upsert u>
<#if u.merges>
MERGE ${u.table} WITH (HOLDLOCK) AS o
USING ${u.rows} AS n
   ON ${u.matches}
<#if !u.update.isEmpty>
WHEN MATCHED AND ${u.updatesIf} THEN
    UPDATE SET ${u.update.sets}
</#if>
WHEN NOT MATCHED THEN
    INSERT (${u.insert.names})
    VALUES (${u.insert.values});
<#else>
<#if !u.update.isEmpty>
UPDATE o
SET ${u.update.sets}
FROM ${u.table} AS o
INNER JOIN ${u.rows} AS n
    ON ${u.matches}
WHERE ${u.updatesIf};

</#if>
INSERT INTO ${u.table}
      (${u.insert.names})
SELECT ${u.insert.values}
FROM ${u.rows} AS n
<#if u.insertsIf??>
WHERE ${u.insertsIf};
<#else>
WHERE NOT EXISTS (SELECT 1 FROM ${u.table} AS o WHERE ${u.matches});
</#if>
</#if>
</#macro>

<#-- Stops a script that a client keeps running after an error. -->
<#macro stopOnError>
<#if dialect.hasNoExec>
IF @@ERROR <> 0 OR @@TRANCOUNT = 0 SET NOEXEC ON;
GO
</#if>
</#macro>

<#-- Ends a script that is one transaction. -->
<#macro commitScript>
<@stopOnError/>
COMMIT TRANSACTION;
GO
<#if dialect.hasNoExec>
SET NOEXEC OFF;
GO
IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
GO
</#if>
</#macro>

<#-- Stops a script whose text, and so perhaps a name or a value in it, has been misread. -->
<#macro requireUtf8>
IF UNICODE(N'é') <> 233
    THROW 50011, N'This file was not read as UTF-8. Give the ODBC sqlcmd the option -f 65001.', 1;
</#macro>

<#-- Begins a script that is one transaction, and keeps loads out while it runs. -->
<#macro beginScript>
SET NOCOUNT ON;
SET XACT_ABORT ON;
BEGIN TRANSACTION;

DECLARE @Lock int, @RunLock nvarchar(255) = ${settings.lock("run")};
EXEC @Lock = sys.sp_getapplock @Resource = @RunLock, @LockMode = 'Exclusive',
    @LockOwner = 'Transaction', @LockTimeout = 30000;
IF @Lock < 0
    THROW 50001, N'A run is using this warehouse. Try again when it has finished.', 1;
</#macro>
