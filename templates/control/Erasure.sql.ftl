<#import "/control/tables.ftl" as t>
<@t.table "Erasure" "The members whose personal columns stay cleared, whatever their source holds. Never purge it."
    "CREATE INDEX IX_Erasure_Table ON ${etl}.[Erasure] (TableName);">
ErasureId bigint IDENTITY(1, 1) NOT NULL CONSTRAINT PK_Erasure PRIMARY KEY,
TableName nvarchar(128) NOT NULL,
BusinessKey nvarchar(4000) NOT NULL,
ErasedAt datetime2 NOT NULL,
ErasedBy nvarchar(128) NULL,
ManifestId int NULL   -- the deployment whose personal columns have been cleared
</@t.table>
