<#-- Context: Renderer.TransferContext -->
<#import "/source/describe.ftl" as describe>
<#import "/load/extract.ftl" as extract>
<#import "/load/second-read.ftl" as secondRead>
<#assign x = it.extract>
<@batch>
-- The result describes what is read. The warehouse checks it before any row is read.
<@describe.select it.inspection/>
</@batch>
<@batch>
${comment("The runner runs this on the system '" + x.systemName + "' to read the rows of " + x.target.table.id + ". It writes only to tempdb.\nAfter this batch it copies the stored position into #Position.")}
<@extract.createPosition x/>
<#if x.secondRead??>
<@secondRead.createDoubted x.secondRead.sourceSide/>
</#if>
</@batch>
<@batch>
-- The results are the rows, and then the position that they reach.
SET NOCOUNT ON;
SET XACT_ABORT ON;
DECLARE @Resync bit;
<@extract.declare x/>
SELECT @Resync = Resync<#if x.isIncremental>, @IsFull = IsFull</#if><#list x.position as v>, @${v.name} = ${v.name}</#list> FROM #Position;
<@extract.askIsolation x/>
<@extract.read x/>

<@extract.selectPosition x "@IsSnapshot"/>;
</@batch>
<#if x.secondRead??>
<@batch>
-- If the load doubts some keys, the runner copies them into #Doubted, and reads their rows again.
<@secondRead.select x x.secondRead/>
</@batch>
</#if>
