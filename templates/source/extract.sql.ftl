<#-- Context: Renderer.TransferContext -->
<#import "/source/describe.ftl" as describe>
<#import "/load/feed/extract.ftl" as extract>
<#assign x = it.extract>

<#macro start>
SET NOCOUNT ON;
SET XACT_ABORT ON;
DECLARE @Resync bit;
<@extract.declare x/>
<@extract.takePosition x "@Resync = Resync"/>
</#macro>

<@batch>
-- The result describes what is read. The warehouse checks it before any row is read.
<@describe.select it.inspection/>
</@batch>
<@batch>
${comment("The runner runs this on the system '" + x.systemName + "' to read the rows of " + x.target.table.id + ". It writes only to tempdb.\nAfter this batch it copies the stored position into #Position.")}
<@extract.createPosition x/>
<#if x.secondRead??>
CREATE TABLE #Doubted (${x.secondRead.declarations(x.arrival)});
</#if>
</@batch>
<@batch>
-- The results are the rows, and then the position that they reach.
<@start/>
<@extract.begin x/>
<@extract.scan x/>
<@extract.finish x/>

<@extract.selectPosition x "CASE WHEN " + extract.isSnapshot(x) + " THEN 1 ELSE 0 END"/>;
</@batch>
<#if x.secondRead??>
<@batch>
-- If the load doubts some keys, the runner copies them into #Doubted, and reads their rows again.
<@start/>
SET @Pass = 2;
<@extract.scan x/>
</@batch>
</#if>
