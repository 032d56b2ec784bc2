<#-- Context: SourceSetUp. A row for each right that the user lacks: the object, the right, and its id if it is seen. -->
<#macro need object right>
<#local name = literal(object + "")>
IF COALESCE(HAS_PERMS_BY_NAME(${name}, N'OBJECT', N'${right}'), 0) = 0 OR OBJECT_ID(${name}) IS NULL
    SELECT ${literal(object.plain)}, N'${right}', OBJECT_ID(${name});
</#macro>
<@batch>
SET NOCOUNT ON;
<#list it.granted as object>
<#if object.isCall>
IF OBJECT_ID(${object.name.literal}) IS NOT NULL
</#if>
<@need object.name object.isCall?then("EXECUTE", "SELECT")/>
</#list>
<#list it.tracked as table>
IF OBJECT_ID(${table.literal}) IS NOT NULL
<@need table "VIEW CHANGE TRACKING"/>
</#list>
</@batch>
