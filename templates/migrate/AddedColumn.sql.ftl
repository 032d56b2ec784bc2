<#import "/control/tables.ftl" as t>
<@t.table "AddedColumn" "The dates and times that migrations have added. In an older row, NULL there means that the time is\nnot known, so a reference that is `as_of` it keeps its key.">
TableName nvarchar(128) NOT NULL,
ColumnName nvarchar(128) NOT NULL,
AfterLoadId bigint NOT NULL,        -- the last load before the upgrade
CONSTRAINT PK_AddedColumn PRIMARY KEY (TableName, ColumnName)
</@t.table>
