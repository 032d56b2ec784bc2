<#import "/control/tables.ftl" as t>
<@t.table "Lineage" "The tables, columns and references that migrations have taken out of the model, renamed or restated.\nWith the rows of Manifest it is what the next migration plans from.">
LineageId int IDENTITY(1, 1) NOT NULL CONSTRAINT PK_Lineage PRIMARY KEY,
ManifestId int NOT NULL,            -- the manifest that the migration started from
TableName nvarchar(128) NOT NULL,
Kind varchar(9) NOT NULL,           -- table, column, reference, source
Name nvarchar(128) NOT NULL,
Event varchar(8) NOT NULL,          -- left, renamed, restated
NewName nvarchar(128) NULL,
TypeName nvarchar(128) NULL,        -- a column's type, or a table's kind
Scd tinyint NULL,
Dimension nvarchar(128) NULL
</@t.table>
