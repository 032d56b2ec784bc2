<#-- Context: FormatUpgrade -->
<#import "/common.ftl" as c>
<#import "/load/apply/hash.ftl" as hash>
<@batch>
-- Brings a warehouse of format version 1 up to date. In any other database it does nothing.
DECLARE @Format int;
IF OBJECT_ID(${literal(etl + ".[Manifest]")}, N'U') IS NOT NULL
    SELECT @Format = MAX(FormatVersion) FROM ${etl}.[Manifest];

IF @Format = 1
BEGIN
<@indent>
<#-- Babelfish adds only one column in a statement. -->
<#list {"FeedState": "nvarchar(4000)", "HasRows": "bit", "ResyncDue": "bit",
        "SourceFits": "bit", "KeysStricter": "bit", "KeysUnique": "bit", "StampType": "varchar(20)",
        "SkippedUntil": "datetime2", "ResyncScheduled": "bit", "HistoryFrom": "datetime2"} as name, type>
IF COL_LENGTH(${literal(etl + ".[TableState]")}, N'${name}') IS NULL
    ALTER TABLE ${etl}.[TableState] ADD ${name} ${type} NULL;
</#list>
<#list {"Accepted": "nvarchar(4000)", "Checks": "nvarchar(4000)", "KeyRange": "nvarchar(400)", "IsRebuild": "bit"} as name, type>
IF COL_LENGTH(${literal(etl + ".[LoadLog]")}, N'${name}') IS NULL
    ALTER TABLE ${etl}.[LoadLog] ADD ${name} ${type} NULL;
</#list>

-- Such a reject may hold a value that was cut short, so it must not be retried. A resync brings the row.
UPDATE ${etl}.[Reject] SET Status = 'outdated' WHERE Status IN ('open', 'retry') AND LEN(RowData) > 4000;
<#list it.workTables as table>

IF COL_LENGTH(${table.name.literal}, ${it.fromLoad.name.literal}) IS NULL
    ALTER TABLE ${table.name} ADD ${it.fromLoad.declaration};
</#list>
<#list it.summed as table>

IF COL_LENGTH(${table.name.literal}, ${it.isGone.name.literal}) IS NULL
    ALTER TABLE ${table.name} ADD ${it.isGone.declaration};
<#list it.shortParts(table) as column>
ALTER TABLE ${table.name} ALTER COLUMN ${column.name} ${column.type};
</#list>
</#list>
<#list it.rehashed as load>

-- The hash now covers all four decimals of money. A backfill that is still to run may write the old one.
<@c.deferred>
<@hash.mend load/>
UPDATE ${etl}.[TableState] SET ResyncDue = 1
WHERE TableName IN (SELECT TableName FROM ${etl}.[Backfill]
                    WHERE TableName = ${load.target.id} AND Status IN ('pending', 'filling'));
</@c.deferred>
</#list>
</@indent>
END;
</@batch>
