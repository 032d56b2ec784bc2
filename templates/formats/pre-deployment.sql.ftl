<#-- Context: SqlProject -->
<#import "/install/manifest.ftl" as manifest>
-- A publish compares shapes, and knows nothing of history or backfills. So it stops here, before
-- any change, if the warehouse has another model, or if a table of the model is someone else's.
<@batch>
<@manifest.require it.deployment/>
</@batch>
<#list it.tables>
<@batch>
IF OBJECT_ID(${literal(etl + ".[TableState]")}, N'U') IS NULL
BEGIN
<#items as install>
    IF OBJECT_ID(${install.table.name.literal}) IS NOT NULL
        THROW ${errors.TABLE_MISFIT}, ${message(install.table.name.plain + " already exists, and this warehouse did not create it.")}, 1;
</#items>
END;
</@batch>
</#list>
