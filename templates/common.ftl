<#--
  Macros for every template. Each template also sees:
    etl, dialect, settings   the control schema, the Dialect and the Settings
    babelfish                that Dialect, for a remote source, whose engine is known only at run time
    errors.BAD_ROWS          each ErrorNumber, by its name
    declares                 true for a database project, which takes plain CREATE statements
    <@batch>                 one batch, made safe for sqlcmd and ended with GO
    <@indent by=4>           an indented block
    <@end>                   a statement, which it ends with a semicolon
    <@inline>                a block inside a line
    <@stage title="">        a part of a load under its title, unless it is empty
    <@quoted max=false>      a block as a string expression; splice("@Variable") joins a value in
    prose(), complaint()     a long text as an expression of several lines, and the same for THROW
    lockName()               the name of an application lock, as an expression
    list()                   items with commas between them, in lines of a good length
    literal(), argument(), message(), comment()
                             text as an expression, as one literal, as THROW's literal, as a comment
  An interpolated value of several lines is aligned under its first character.
-->

<#-- A condition: the connection is in a preview, whose one transaction will be rolled back. -->
<#assign isPreview = "(OBJECT_ID(N'tempdb..#Preview') IS NOT NULL)">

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

<#-- Conditions that must all hold. An empty one is left out. -->
<#function all conditions>
<#return conditions?filter(condition -> condition?has_content)?join(" AND ")>
</#function>

<#function where conditions>
<#return all(conditions)?has_content?then(" WHERE " + all(conditions), "")>
</#function>

<#function also condition>
<#return condition?has_content?then(" AND " + condition, "")>
</#function>

<#-- The error that an IF raises. THROW takes no expression, so a message too long for a line needs a variable. -->
<#macro fail number text>
<#if (text?length < 80)>
    THROW ${number}, ${message(text)}, 1;
<#else>
<#global messages = (messages!0) + 1>
BEGIN
    DECLARE @Why${messages} nvarchar(2048) =
        ${complaint(text)};
    THROW ${number}, @Why${messages}, 1;
END;
</#if>
</#macro>

<#-- A statement that runs under a condition. -->
<#macro when condition>
IF ${condition}
<@indent><#nested></@indent>
</#macro>

<#macro failIf condition number text>
IF ${condition}
<@fail number text/>
</#macro>

<#-- Statements that run under a condition, or always if that is empty. -->
<#macro block condition>
<#if condition?has_content>
IF ${condition}
BEGIN
<@indent><#nested></@indent>
END;
<#else>
<#nested>
</#if>
</#macro>

<#-- Context: Upsert, in this macro and the next three -->
<#macro merge u>
MERGE ${u.table} AS o
USING ${u.rows} AS n ON ${u.matches}
WHEN MATCHED AND ${u.updatesIf} THEN
    UPDATE SET ${u.update.sets}
WHEN NOT MATCHED<#if u.insertsIf??> AND ${u.insertsIf}</#if> THEN
    INSERT (${u.insert.names})
    VALUES (${u.insert.values});
</#macro>

<#macro update u>
UPDATE o
SET ${u.update.sets}
FROM ${u.table} AS o INNER JOIN ${u.rows} AS n ON ${u.matches}
WHERE ${u.updatesIf};
</#macro>

<#macro insert u hint="" order="">
INSERT INTO ${u.table}${hint}
      (${u.insert.names})
SELECT ${u.insert.values}
FROM ${u.rows} AS n WHERE ${u.insertsIf!("NOT EXISTS (SELECT 1 FROM " + u.table + " AS o WHERE " + u.matches + ")")}<#if order?has_content>
ORDER BY ${order}</#if>;
</#macro>

<#macro upsert u>
<#if u.isMerged>
<@merge u/>
<#else>
<#if !u.update.isEmpty>
<@update u/>
</#if>
<@insert u/>
</#if>
</#macro>

<#--
  The same for a warehouse table, where @Inserted and @Updated say what there is to do.
    inBulk   many new rows are inserted under a table lock
    key      orders the new rows, on an engine that does not sort them for its indexes
-->
<#macro write u inBulk key>
<#if !u.isMerged && !u.update.isEmpty>
<@when "@Updated > 0"><@update u/></@when>
</#if>
<#if inBulk>
IF <#if u.isMerged>@Updated = 0 AND </#if>@Inserted >= 5000   -- so many lock the table anyway, and can be logged minimally
<@indent><@insert u " WITH (TABLOCK)"/></@indent>
</#if>
<#if inBulk>ELSE </#if>IF <#if u.isMerged>@Inserted + @Updated<#else>@Inserted</#if> > 0
<@indent><#if u.isMerged><@merge u/><#else><@insert u "" dialect.hasStorageOptions?then("", key)/></#if></@indent>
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
    THROW ${errors.WRONG_CALL}, N'This file was not read as UTF-8. Give the ODBC sqlcmd the option -f 65001.', 1;
</#macro>

<#-- Begins a script that is one transaction, and keeps loads out while it runs. -->
<#macro beginScript>
SET NOCOUNT ON;
SET XACT_ABORT ON;
BEGIN TRANSACTION;

DECLARE @Lock int, @RunLock nvarchar(255) = ${lockName("run")};
EXEC @Lock = sys.sp_getapplock @Resource = @RunLock, @LockMode = 'Exclusive',
    @LockOwner = 'Transaction', @LockTimeout = 30000;
IF @Lock < 0
    THROW ${errors.WAREHOUSE_BUSY}, N'A run is using this warehouse. Try again when it has finished.', 1;
</#macro>
