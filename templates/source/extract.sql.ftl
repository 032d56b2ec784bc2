<#-- Context: Extract -->
<#import "/load/extract.ftl" as extract>
<#import "/load/second-read.ftl" as secondRead>
<@batch>
${comment("The runner runs this on the system '" + it.systemName + "' to read the rows of " + it.target.table.id + ". It writes only to tempdb.\nAfter this batch it copies the stored position into #Position.")}
<@extract.createPosition it/>
<#if it.secondRead??>
<@secondRead.createDoubted it.secondRead.sourceSide/>
</#if>
</@batch>
<@batch>
-- The results are the rows, and then the position that they reach.
SET NOCOUNT ON;
SET XACT_ABORT ON;
DECLARE @Resync bit;
<@extract.declare it/>
SELECT @Resync = Resync<#if it.isIncremental>, @IsFull = IsFull</#if><#list it.position as v>, @${v.name} = ${v.name}</#list> FROM #Position;
<@extract.askIsolation it/>
<@extract.read it/>

<@extract.selectPosition it "@IsSnapshot"/>;
</@batch>
<#if it.secondRead??>
<@batch>
-- If the load doubts some keys, the runner copies them into #Doubted, and reads their rows again.
<@secondRead.select it it.secondRead/>
</@batch>
</#if>
