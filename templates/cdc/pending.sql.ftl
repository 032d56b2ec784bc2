<#-- Context: Extract -->
<#import "/common.ftl" as c>
<#assign sys = it.prefix + "sys.">
<@c.module "FUNCTION" it.tracking.wrapper("Pending") it.keepsHistory?then("All changes", "The net changes") + " that the next load of " + it.target.name.plain + " will read:\n\n    SELECT * FROM " + it.tracking.wrapper("Pending") + "() ORDER BY _Lsn;">
    ()
RETURNS TABLE
AS RETURN (
    SELECT c._Lsn, c._CommitTime, c._Operation,
           ${it.arrival.namesOf("c")}
    FROM (
        SELECT c.*<#if !it.keepsHistory>, DENSE_RANK() OVER (PARTITION BY ${it.tracking.imageKey("c")} ORDER BY c._Lsn DESC) AS _Age</#if>
        FROM (SELECT COALESCE(MAX(MarkLsn), 0x00000000000000000000) AS _Mark,
                     ${sys}fn_cdc_get_min_lsn(MAX(CaptureInstance)) AS _Min, ${sys}fn_cdc_get_max_lsn() AS _Max
              FROM ${etl}.[TableState]
              WHERE TableName = ${it.target.id}) AS p
        CROSS APPLY ${it.tracking.wrapper("Changes")}(CASE WHEN p._Mark < p._Min THEN p._Min ELSE p._Mark END, p._Max) AS c
        WHERE c._Lsn > p._Mark
    ) AS c<#if !it.keepsHistory>
    WHERE c._Age = 1</#if>
);
</@c.module>
