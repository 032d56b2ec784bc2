<#-- Context: Verification -->
<#import "/common.ftl" as c>
<#import "/install/ddl.ftl" as ddl>
<#import "/load/resolve.ftl" as resolve>
<#import "/recovery/emptied.ftl" as lost>
<#assign t = it.target, about = t.table.id + ": ">

<#macro emptied link condition>
<@c.failIf condition errors.TABLE_LOST link.dimension.table.id + " has been emptied, and " + link.owner.table.id + " points at its rows. Restore it, or run with --rebuild " + link.dimension.table.id + "."/>
</#macro>

<#macro dimension>
<#list it.referrers?filter(link -> !link.isSelf)>

-- An emptied dimension would give its keys to other members, and rows that hold them would be wrong.
IF ${lost.isEmpty(t)}
BEGIN
<#if t.isCalendar>
    <@resolve.createDays/><#nt>
</#if>
<#items as link>
    IF ${lost.pointsAt(link)}
    BEGIN
<@indent by=8><@emptied link "@Rebuild = 0"/></@indent>
<#if t.isCalendar>
        INSERT INTO #Days ([Date])
        SELECT DISTINCT ${link.storedDate}
        FROM ${link.owner.name} WHERE ${t.isKnown(link.column + "")};
</#if>
    END;
</#items>
<#if t.isCalendar>
    BEGIN TRANSACTION;
    EXEC ${resolve.addDays(t)} @LoadId = 0;
    COMMIT TRANSACTION;
</#if>
END;
</#list>
<#if t.hasUnknownMember>

IF NOT EXISTS (SELECT 1 FROM ${t.name} WHERE ${t.surrogate} = ${t.unknownKey})
BEGIN
<@indent><@ddl.unknownMember it.install/></@indent>
END;
</#if>
</#macro>

<#macro external d>
IF EXISTS (SELECT 1 FROM ${d.name} AS o
           WHERE <#list d.key as part>${part.of("o")} IS NOT NULL AND </#list>${d.isNotUnknown("o")}<#if d.isVersioned> AND ${d.isCurrent("o")}</#if>
           GROUP BY ${d.keyOf("o")} HAVING COUNT(*) > 1)
<@c.fail errors.TABLE_MISFIT about + "the external dimension " + d.name.plain + " has two current rows for one key. `starsmith audit` names it."/>
<#if it.picksVersionOf(d)>
IF EXISTS (SELECT 1
           FROM (SELECT ${d.validTo.of("o")} AS _To, CASE WHEN ${d.isCurrent("o")} THEN 1 ELSE 0 END AS _Last,
                        LEAD(${d.validFrom.of("o")}) OVER (PARTITION BY ${d.keyOf("o")} ORDER BY ${d.validFrom.of("o")}, ${d.surrogate.of("o")}) AS _Start
                 FROM ${d.name} AS o
                 WHERE <#list d.key as part>${part.of("o")} IS NOT NULL AND </#list>${d.isNotUnknown("o")}) AS v
           WHERE _Start < _To OR _Start IS NOT NULL AND _Last = 1)
<@c.fail errors.TABLE_MISFIT about + "versions of one key overlap in the external dimension " + d.name.plain + "."/>
</#if>
</#macro>

<@c.procedure it.procedure "Holds " + t.name.plain + " against the warehouse's own records, before each of its loads.">
    @Rebuild bit
AS
BEGIN
<@indent>
SET NOCOUNT ON;
SET XACT_ABORT ON;

DECLARE @HasRows bit = CASE WHEN EXISTS (SELECT 1 FROM ${t.name} AS o${c.where(t.isLoaded("o"))}) THEN 1 ELSE 0 END;
<#if it.log??>
IF @HasRows = 1 AND @Rebuild = 0 AND NOT EXISTS (SELECT 1 FROM ${it.log})
<@c.fail errors.TABLE_LOST about + "its log " + it.log.plain + " has been emptied. Restore it, or run with --rebuild " + t.table.id + "."/>
</#if>
<#if !t.isFact><@dimension/></#if>
<#list it.ownLinks as link>

IF ${lost.isEmpty(link.dimension)}
<@indent><@emptied link lost.pointsAt(link)/></@indent>
</#list>
<#list it.externals as d>

<@external d/>
</#list>
<#if it.recordsRows>

-- A table that is empty although its last load left rows is loaded as on its first load.
IF @HasRows = 0 AND EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = ${t.id} AND HasRows = 1 AND LastLoadId IS NOT NULL)
<@indent><@lost.endUndo/></@indent>
IF @HasRows = 0
    UPDATE ${etl}.[TableState] SET LastLoadId = NULL, Source = NULL WHERE TableName = ${t.id} AND COALESCE(HasRows, 1) = 1;
</#if>
<#if it.log??>

-- The log gives an emptied dimension its history back.
IF @HasRows = 0
    UPDATE ${it.log} SET _State = 'new' WHERE _State <> 'new';
</#if>
<#if it.summed??>

-- Totals are added up from the remembered rows. If those are gone, only a full read brings them back.
IF @HasRows = 1 AND NOT EXISTS (SELECT 1 FROM ${it.summed})
    UPDATE ${etl}.[TableState] SET ResyncDue = 1 WHERE TableName = ${t.id};
</#if>
</@indent>
END;
</@c.procedure>
