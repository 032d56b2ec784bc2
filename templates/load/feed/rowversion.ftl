<#-- Context: Extract -->
<#import "/common.ftl" as c>
<#import "/load/feed/source.ftl" as source>

<#macro begin x>
<@source.inDatabase x>
-- A secondary does not know which versions its primary's open transactions hold.
IF CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS nvarchar(128)) = N'READ_ONLY'
<@c.fail errors.SOURCE_NOT_SET_UP x.target.table.id + ": its source is read-only, as a readable secondary is, and a rowversion feed there can skip rows. Read the primary, or use another kind of feed."/>

-- Every version below this one has committed. The highest version in the table gives no such promise.
SET @ToNumber = CAST(MIN_ACTIVE_ROWVERSION() AS bigint);
</@source.inDatabase>
IF @MarkNumber > @ToNumber
<@c.fail errors.POSITION_LOST source.lost(x, "the source's row versions have gone back, as after a restore")/>
SET @MarkNumber = COALESCE(@MarkNumber, 0);
</#macro>

<#macro scan x>
<#local column = x.source.changeColumn>
<@source.landSince x "${column} >= CAST(@MarkNumber AS binary(8)) AND (@IsFull = 1 OR ${column} < CAST(@ToNumber AS binary(8)))"/>
</#macro>

<#macro finish x>
SET @MarkNumber = @ToNumber;
</#macro>
