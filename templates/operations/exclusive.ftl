<#import "/common.ftl" as c>

<#-- A change to the control tables: one transaction, which waits for a run and keeps the next out. -->
<#macro change>
<@indent>
<@c.beginScript/>

<#nested>
COMMIT TRANSACTION;
</@indent>
</#macro>

<#macro requireDays>
    IF @OlderThanDays IS NULL OR @OlderThanDays NOT BETWEEN 0 AND 36500
        THROW ${errors.BAD_ARGUMENT}, N'@OlderThanDays must be from 0 to 36500.', 1;
    DECLARE @Before datetime2 = DATEADD(day, -@OlderThanDays, SYSUTCDATETIME());
</#macro>
