<#-- Context: ClockLoad -->
<#import "/load/envelope.ftl" as envelope>
<#assign t = it.target>
<@envelope.procedure it.procedure t "Fills ${t.name.plain} with a row for each ${it.clock?lower_case} of the day.">
DECLARE @Midnight datetime2 = '2000-01-01', @Inserted bigint = 0;

BEGIN TRANSACTION;
IF (SELECT COUNT(*) FROM ${t.name} AS o WHERE ${t.isNotUnknown("o")}) < ${it.rows}
BEGIN
    WITH digit (n) AS (SELECT n FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) AS d (n)),
         number (n) AS (SELECT d1.n + d10.n * 10 FROM digit AS d1 CROSS JOIN digit AS d10 WHERE d10.n < 6)
    INSERT INTO ${t.name}
          (${it.row.names})
    SELECT ${it.row.values}
    FROM number AS h CROSS JOIN number AS m<#if it.hasSeconds> CROSS JOIN number AS s</#if>
    WHERE h.n < 24 AND NOT EXISTS (SELECT 1 FROM ${t.name} AS o WHERE ${t.surrogate.of("o")} = ${it.key});
    SET @Inserted = ROWCOUNT_BIG();
END;
EXEC ${etl}.[FinishLoad] @LoadId, @Inserted;
COMMIT TRANSACTION;
</@envelope.procedure>
