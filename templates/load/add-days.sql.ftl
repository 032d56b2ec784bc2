<#-- Context: CalendarLoad -->
<#import "/common.ftl" as c>
<#assign t = it.target>
<@c.procedure it.addDays "Adds to ${t.name.plain} each day in the caller's #Days that it lacks.">
    @LoadId bigint,
    @Inserted bigint = NULL OUTPUT
AS
BEGIN
    SET NOCOUNT ON;

    SET @Inserted = 0;
    IF NOT EXISTS (SELECT 1 FROM #Days AS d
                   WHERE d.[Date] IS NOT NULL AND NOT EXISTS (SELECT 1 FROM ${t.name} AS o WHERE ${it.isDay}))
        RETURN;

    EXEC ${etl}.[LockTable] ${argument(t.table.id)};

    INSERT INTO ${t.name}
          (${it.newDay.names})
    SELECT ${it.newDay.values}
    FROM (SELECT ${it.standard.selects}
          FROM (SELECT DISTINCT [Date] FROM #Days WHERE [Date] IS NOT NULL) AS d
          WHERE NOT EXISTS (SELECT 1 FROM ${t.name} AS o WHERE ${it.isDay})) AS c<#if (t.table.unknownKey > 0)>
    WHERE ${t.isNotUnknown("c")}</#if>;
    SET @Inserted = ROWCOUNT_BIG();
END;
</@c.procedure>
