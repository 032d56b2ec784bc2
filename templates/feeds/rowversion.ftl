<#-- Context: Extract -->
<#import "/load/source.ftl" as source>

<#macro read x>
<#local column = x.source.changeColumn>
<@source.inDatabase x>
-- A secondary does not know which versions its primary's open transactions hold.
IF CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS nvarchar(128)) = N'READ_ONLY'
    THROW 50006, ${message(x.target.table.id + ": its source is read-only, as a readable secondary is, and a rowversion feed there can skip rows. Read the primary, or use another kind of feed.")}, 1;

-- Every version below this one has committed. The highest version in the table gives no such promise.
SET @ToNumber = CAST(MIN_ACTIVE_ROWVERSION() AS bigint);
</@source.inDatabase>
IF @MarkNumber > @ToNumber
    <@source.resync x "the source's row versions have gone back, as after a restore"/><#nt>
SET @MarkNumber = COALESCE(@MarkNumber, 0);

<@source.landSince x "${column} >= CAST(@MarkNumber AS binary(8)) AND (@IsFull = 1 OR ${column} < CAST(@ToNumber AS binary(8)))"/>

SET @MarkNumber = @ToNumber;
</#macro>
