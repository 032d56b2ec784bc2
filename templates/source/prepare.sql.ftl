<#-- Context: Renderer.TransferContext -->
<#import "/source/describe.ftl" as describe>
<#import "/load/feed/extract.ftl" as extract>
<#import "/load/land.ftl" as landing>
<#assign x = it.extract>
<@batch>
-- The runner copies the source's description into this table. No row means that there is nothing to copy.
SET NOCOUNT ON;
<@describe.create/>
SELECT 1 AS IsNeeded<#if x.isWhole>
WHERE EXISTS (SELECT 1 FROM ${etl}.[Backfill] WHERE TableName = ${x.target.id} AND Status = 'pending')</#if>;
</@batch>
<@batch>
${comment("The runner runs this on the warehouse before it copies the rows of " + x.target.table.id + ".\nIt declares @At, @Resync and @Rebuild, and drops the temporary tables afterwards.")}
SET NOCOUNT ON;
<@landing.create x.arrival/>
<@extract.createPosition x/>
<#if x.secondRead??>
CREATE TABLE #Doubted (${x.secondRead.declarations(x.landing)});
CREATE TABLE #Reread (
    ${list(x.arrival.declarations)});
</#if>

DECLARE @TableName nvarchar(128) = ${x.target.id};
<#if x.isWhole>
EXEC ${it.inspection.procedure};
<#else>
EXEC ${etl}.[PrepareLoad] @TableName, @Resync OUTPUT, @Rebuild;
</#if>
<@extract.declare x/>
<@extract.readPosition x/>
<@extract.selectPosition x/>;
</@batch>
