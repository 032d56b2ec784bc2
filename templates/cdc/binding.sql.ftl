<#-- Context: Extract -->
<#import "/cdc/capture.ftl" as capture>
<#assign synonym = it.tracking.wrapper("Capture")>
<@batch>
${comment("Finds the capture instance of " + it.description + " that has every column the model reads,\nand points a synonym at its function.")}
<@capture.declare/>
DECLARE @Instance nvarchar(128), @Sql nvarchar(max);
DECLARE @MarkLsn binary(10) = (SELECT MarkLsn FROM ${etl}.[TableState] WHERE TableName = ${it.target.id});

<@capture.requireDatabase it/>
<@capture.requireInstance it it.tracking.followed[0] "@Instance"/>

DROP SYNONYM IF EXISTS ${synonym};
SET @Sql = ${literal("CREATE SYNONYM " + synonym + " FOR " + it.prefix + "cdc.")} + QUOTENAME(N'fn_cdc_get_all_changes_' + @Instance);
EXEC (@Sql);
UPDATE ${etl}.[TableState] SET CaptureInstance = @Instance WHERE TableName = ${it.target.id};
</@batch>
