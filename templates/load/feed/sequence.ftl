<#-- Context: Extract -->
<#import "/load/feed/source.ftl" as source>

<#macro begin x>
-- A row draws its number before it commits, so each load reads some way back. Unchanged rows are dropped below.
SET @FromNumber = COALESCE(@MarkNumber - ${x.source.lookbackNumbers}, -9223372036854775807);
<#if x.source.table?? && !x.isApart>
<@source.inDatabase x>
<@source.resyncIf x "(SELECT MAX(" + x.source.changeColumn + ") FROM " + source.name(x) + ") < @FromNumber" "the source's numbers have gone back, as after a reseed or a restore"/>
</@source.inDatabase>
</#if>
</#macro>

<#macro scan x>
<@source.landSince x "(" + x.source.changeColumn + " >= @FromNumber OR " + x.source.changeColumn + " IS NULL)"/>
</#macro>

<#macro advance x>
DECLARE @Latest bigint = (SELECT MAX([_Stamp]) FROM #Landed);
IF @MarkNumber IS NULL OR @Latest > @MarkNumber SET @MarkNumber = @Latest;
</#macro>
