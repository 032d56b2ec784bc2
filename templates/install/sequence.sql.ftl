<#-- Context: Install -->
<#assign table = it.table.owner, sequence = table.layout.sequence>
<@batch>
${comment("Gives " + it.table.name.plain + " its surrogate keys.")}
<#if !declares>
IF OBJECT_ID(${sequence.literal}) IS NULL
    </#if>CREATE SEQUENCE ${sequence} AS ${table.keyType} START WITH ${(table.unknownKey > 0)?then(table.unknownKey + 1, 1)} INCREMENT BY 1;
</@batch>
