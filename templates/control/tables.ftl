<#-- Creates a control table unless it exists. The body is its columns; indexes follow in `after`. -->
<#macro table name about after="">
<@named etl + ".[" + name + "]" about after><#nested></@named>
</#macro>

<#macro named name about after>
<#if declares>
<@batch>
${comment(about)}
CREATE TABLE ${name} (
<@indent><#nested></@indent>
);
</@batch>
<#list after?split("(?<=;)\\n", "r")?filter(index -> index?has_content) as index>
<@batch>
${index}
</@batch>
</#list>
<#return>
</#if>
<@batch>
${comment(about)}
IF OBJECT_ID(${literal(name + "")}, N'U') IS NULL
BEGIN
    CREATE TABLE ${name} (
<@indent by=8><#nested></@indent>
    );
<#if after?has_content>
    ${after}
</#if>
END;
</@batch>
</#macro>
