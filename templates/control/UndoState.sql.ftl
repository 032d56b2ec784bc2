<#import "/control/tables.ftl" as t>
<#import "/recovery/state.ftl" as state>
<@t.table "UndoState" "One row per load that can still be undone, with its table's row of TableState as the load found it.">
LoadId bigint NOT NULL CONSTRAINT PK_UndoState PRIMARY KEY,
RunId bigint NOT NULL,
Clock datetime2 NOT NULL,
TableName nvarchar(128) NOT NULL,
<#list state.columns as name, type>
${name} ${type} NULL<#sep>,</#sep>
</#list>
</@t.table>
