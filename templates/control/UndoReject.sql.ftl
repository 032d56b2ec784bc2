<#import "/control/tables.ftl" as t>
<@t.table "UndoReject" "Rejects as they were before a load changed them, for Undo."
    "CREATE INDEX IX_UndoReject_Load ON ${etl}.[UndoReject] (LoadId);">
EntryId bigint IDENTITY(1, 1) NOT NULL CONSTRAINT PK_UndoReject PRIMARY KEY,
LoadId bigint NOT NULL,
RejectId bigint NOT NULL,
Status varchar(10) NOT NULL,
Reason nvarchar(1000) NOT NULL,
BusinessKey nvarchar(4000) NOT NULL
</@t.table>
