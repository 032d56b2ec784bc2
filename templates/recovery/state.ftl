<#-- The columns of TableState that a load changes. -->
<#assign columns = {
    "LastLoadId": "bigint", "LastClock": "datetime2", "Source": "nvarchar(4000)", "MarkTime": "datetime2",
    "MarkNumber": "bigint", "MarkLsn": "binary(10)", "CopiedUntil": "datetime2", "Fork": "uniqueidentifier",
    "FeedState": "nvarchar(4000)", "HasRows": "bit", "ResyncDue": "bit", "SourceFits": "bit", "KeysStricter": "bit",
    "KeysUnique": "bit", "StampType": "varchar(20)", "SkippedUntil": "datetime2",
    "ResyncScheduled": "bit", "HistoryFrom": "datetime2"}>
<#assign names = columns?keys?map(name -> name)>
