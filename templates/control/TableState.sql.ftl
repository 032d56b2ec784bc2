<#import "/control/tables.ftl" as t>
<@t.table "TableState" "One row per table that Starsmith manages: its last load, and how far its source has been read.">
TableName nvarchar(128) NOT NULL CONSTRAINT PK_TableState PRIMARY KEY,
LastLoadId bigint NULL,
LastClock datetime2 NULL,
Source nvarchar(4000) NULL,          -- what the position belongs to; NULL if there is none
MarkTime datetime2 NULL,             -- watermark, temporal; for CDC, the commit time of MarkLsn
MarkNumber bigint NULL,              -- rowversion, Change Tracking
MarkLsn binary(10) NULL,             -- CDC: the last LSN that was loaded
CopiedUntil datetime2 NULL,          -- CDC: when the last full read ended, on the source's clock
Fork uniqueidentifier NULL,          -- the source's recovery fork, which a restore changes
CaptureInstance nvarchar(128) NULL,  -- CDC: the instance that the wrapper functions read
FeedState nvarchar(4000) NULL,       -- what else must still hold for the position to be valid
HasRows bit NULL,                    -- whether the last load left rows in the table
ResyncDue bit NULL,                  -- 1: the next load is a resync
ResyncScheduled bit NULL,            -- 1: after a migration, the next load reads every row and removes no absent one
HistoryFrom datetime2 NULL,          -- temporal: older states are not replayed
SkippedUntil datetime2 NULL,         -- when an undo dropped the changes that the feed held, in UTC
SourceFits bit NULL,                 -- 1: at the last check, no source value needed converting
KeysStricter bit NULL,               -- 1: the source keeps keys apart that the table's collation merges
KeysUnique bit NULL,                 -- 1: at the last check, a unique index ruled out duplicates
StampType varchar(20) NULL           -- the type of the watermark column: date, text, offset, or time for any other
</@t.table>
