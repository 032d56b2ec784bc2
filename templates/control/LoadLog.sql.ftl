<#import "/control/tables.ftl" as t>
<@t.table "LoadLog" "One row per attempt to load or backfill a table. Times are UTC."
    "CREATE INDEX IX_LoadLog_Run ON ${etl}.[LoadLog] (RunId, TableName);\nCREATE INDEX IX_LoadLog_Status ON ${etl}.[LoadLog] (Status);">
LoadId bigint IDENTITY(1, 1) NOT NULL CONSTRAINT PK_LoadLog PRIMARY KEY,
RunId bigint NOT NULL,
TableName nvarchar(128) NOT NULL,
Kind varchar(8) NOT NULL,      -- load, backfill, undo, erase
Clock datetime2 NOT NULL,
StartedAt datetime2 NOT NULL,
FinishedAt datetime2 NULL,
Status varchar(9) NOT NULL,    -- running, succeeded, failed, undone
RowsInserted bigint NULL,
RowsUpdated bigint NULL,
RowsVersioned bigint NULL,
RowsDeleted bigint NULL,
RowsRejected bigint NULL,
ErrorNumber int NULL,
ErrorMessage nvarchar(4000) NULL,
Accepted nvarchar(4000) NULL,  -- the checks that the run accepts
Checks nvarchar(4000) NULL,    -- those that did not pass, and why
KeyRange nvarchar(400) NULL,   -- the range to which a resync was kept
IsRebuild bit NULL
</@t.table>
