<#-- Context: Extract -->
<#import "/load/extract.ftl" as extract>
<#import "/load/landing.ftl" as landing>
<#import "/load/second-read.ftl" as secondRead>
<@batch>
${comment("The runner runs this on the warehouse before it copies the rows of " + it.target.table.id + ".\nIt declares @At, @Resync and @Rebuild, and drops the temporary tables afterwards.")}
SET NOCOUNT ON;
<@landing.create it.arrival/>
<@extract.createPosition it/>
<#if it.secondRead??>
<@secondRead.createDoubted it.secondRead.key/>
<@landing.create it.secondRead.arrival/>
</#if>

DECLARE @TableName nvarchar(128) = ${it.target.id};
<#if !it.isWhole>
EXEC ${etl}.[PrepareLoad] @TableName, @Resync OUTPUT, @Rebuild;
</#if>
<#if it.isIncremental>
<@extract.declare it/>
<@extract.declareSource it/>
<@extract.readPosition it/>
</#if>
<@extract.selectPosition it/><#if it.isWhole>

WHERE EXISTS (SELECT 1 FROM ${etl}.[Backfill] WHERE TableName = @TableName AND Status = 'pending')</#if>;
</@batch>
