<#-- Context: SqlProject -->
<#import "/common.ftl" as c>
<#import "/install/ddl.ftl" as ddl>
<#import "/install/manifest.ftl" as manifest>
-- What a project cannot declare: first rows, adopted tables and what names them, CDC bindings and the manifest.
<@batch>
<@c.beginScript/>

<@manifest.require it.deployment/>
</@batch>
<#list it.tables as install>
<@c.stopOnError/>
<@batch>
IF NOT EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = ${install.table.name.name.literal})
BEGIN
<#if install.unknownMember??>
<@indent><@ddl.unknownMember install/></@indent>
</#if>
    INSERT INTO ${etl}.[TableState] (TableName) VALUES (${install.table.name.name.literal});
END;
</@batch>
</#list>
<#list it.scripted as object>
<@c.stopOnError/>

-- ===== ${object.path} =====
${object.body}<#rt>
</#list>
<@c.stopOnError/>

<@manifest.record it.deployment/>
<@c.commitScript/>
