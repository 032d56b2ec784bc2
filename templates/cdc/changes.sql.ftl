<#-- Context: Extract -->
<#import "/common.ftl" as c>
<#import "/cdc/capture.ftl" as capture>
<@c.module "FUNCTION" it.tracking.wrapper("Changes") capture.aboutChanges(it)>
    (@FromLsn binary(10), @ToLsn binary(10))
RETURNS TABLE
AS RETURN (
<@indent><@capture.changes it it.tracking.wrapper("Capture") + "(@FromLsn, @ToLsn, N'all update old')"/></@indent>
);
</@c.module>
