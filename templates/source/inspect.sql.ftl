<#-- Context: Inspection -->
<#import "/common.ftl" as c>
<#import "/load/feed/guards.ftl" as guards>
<#import "/source/describe.ftl" as describe>
<#assign t = it.extract.target>
<#-- A query that has a row if a unique index has no other columns than these. -->
<#macro indexWithin columns>
(SELECT 1 FROM #Described WHERE IndexId IS NOT NULL GROUP BY IndexId
 HAVING COUNT(*) = COUNT(CASE WHEN ColumnName IN (${columns?map(name -> literal(name))?join(", ")}) THEN 1 END))<#rt>
</#macro>
<@c.procedure it.procedure "Holds the source of " + t.name.plain + " against the model" + it.isLocked?then(" and its lock", "") + ", before each read.">
AS
BEGIN
<@indent>
SET NOCOUNT ON;
SET XACT_ABORT ON;

<#if (it.extract.source.system.isBound)!false>
IF NOT EXISTS (SELECT 1 FROM ${etl}.[Binding] WHERE DatabaseName = ${it.extract.database.literal}
                 AND StandIn = N'$' + ${literal(it.extract.database.text[1..])})
    THROW ${errors.NOT_BOUND}, N'The source databases have been bound anew. Run deploy.sql again.', 1;

</#if>
<#if !it.extract.isRemote>
<@guards.source it.extract/>

</#if>
-- What each value is read as.
CREATE TABLE #Wanted (
    Ordinal int, Label nvarchar(400) COLLATE DATABASE_DEFAULT, Expression nvarchar(400) COLLATE DATABASE_DEFAULT,
    Kind nvarchar(20) COLLATE DATABASE_DEFAULT, TypeName nvarchar(128) COLLATE DATABASE_DEFAULT NULL,
    Size int NULL, Scale int NULL, CollationName nvarchar(128) COLLATE DATABASE_DEFAULT NULL,
    IsKey bit, IsInstant bit, LockedName nvarchar(128) COLLATE DATABASE_DEFAULT NULL,
    LockedSize int NULL, LockedScale int NULL, NeverNull bit NULL, SharesCollation bit NULL);
<#list it.wanted?chunk(1000) as rows>
INSERT INTO #Wanted (Ordinal, Label, Expression, Kind, TypeName, Size, Scale, CollationName, IsKey, IsInstant<#if it.isLocked>,
                     LockedName, LockedSize, LockedScale, NeverNull, SharesCollation</#if>)
VALUES <#list rows as row>(${row})<#sep>,
       </#list>;
</#list>

<#if it.extract.isRemote>
-- The runner brings the description. Without the runner, the load stops by itself.
IF OBJECT_ID(N'tempdb..#Described') IS NULL RETURN;
<#else>
<@describe.create/>

<@describe.fill it/>
</#if>

EXEC ${etl}.[CheckSource] ${argument(t.table.id)};
<#if it.uniqueKey?has_content>

-- The load looks for no duplicates, since a unique index rules them out.
IF NOT EXISTS <@inline><@indexWithin it.uniqueKey/></@inline>
<@c.fail errors.SOURCE_MISFIT t.table.id + ": its source no longer has the unique index on " + it.uniqueKey?join(", ") + ". Restore it, or run `starsmith lock`."/>
<#elseif it.asksForIndexes>

-- A unique index rules out duplicates if the key is stored as it is, and under the same collation.
DECLARE @Default nvarchar(128) = ${dialect.defaultCollation}, @KeysUnique bit = 0;
IF EXISTS <@inline><@indexWithin it.extract.screen.columnsOfKey/></@inline>
   AND NOT EXISTS (SELECT 1 FROM #Wanted AS w INNER JOIN #Described AS d ON d.Ordinal = w.Ordinal
                   WHERE w.IsKey = 1 AND UPPER(d.CollationName) <> UPPER(COALESCE(w.CollationName, @Default)))
    SET @KeysUnique = 1;
UPDATE ${etl}.[TableState] SET KeysUnique = CASE WHEN SourceFits = 1 THEN @KeysUnique ELSE 0 END
WHERE TableName = ${literal(t.table.id)};
</#if>
</@indent>
END;
</@c.procedure>
<#if it.extract.isDirect && dialect.bindsAtCreation && !declares>
<@batch>
-- The load is compiled against a source that exists, and a type that it cannot take would fail less clearly there.
<#list t.table.sourceObjects.groups as group>
<#list group.names as name>
<#assign object = literal(group.database???then(group.database + ".", it.extract.prefix) + name)>
IF OBJECT_ID(${object}) IS NOT NULL AND HAS_PERMS_BY_NAME(${object}, N'OBJECT', N'SELECT') = 1
</#list>
</#list>
    EXEC ${it.procedure};
</@batch>
</#if>
