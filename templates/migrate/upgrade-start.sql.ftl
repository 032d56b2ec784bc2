<#-- Context: MigrationRenderer.Context -->
<#import "/common.ftl" as c>
<#import "/cdc/capture.ftl" as capture>
<#import "/migrate/guard.ftl" as guard>
<#assign m = it.migration, drained = m.changes?filter(change -> change.drained??)?map(change -> change.drained)>

<#-- Runs the body if the table's position is before the start of an instance that it will read. -->
<#macro ifBehind x>
<@capture.declare/>
DECLARE @Instance nvarchar(128), @MarkLsn binary(10), @LastClock datetime2, @IsBehind bit = 0;
SELECT @MarkLsn = MarkLsn, @LastClock = LastClock FROM ${etl}.[TableState] WHERE TableName = ${x.target.id} AND Source IS NOT NULL;

IF @LastClock IS NOT NULL AND ${guard.isAt(m.fromHash)}
BEGIN
<@indent>
<@capture.requireDatabase x/>
<#list x.tracking.followed as followed>
<@capture.requireInstance x followed "@Instance"/>
IF EXISTS (SELECT 1 FROM ${x.prefix}cdc.change_tables WHERE capture_instance <> @Instance AND source_object_id = OBJECT_ID(${literal(x.prefix + followed.table)}))
   AND NOT EXISTS (SELECT 1 FROM ${x.prefix}cdc.change_tables
                   WHERE capture_instance = @Instance AND start_lsn <= ${x.prefix}sys.fn_cdc_increment_lsn(@MarkLsn))
    SET @IsBehind = 1;
</#list>
</@indent>
END;

IF @IsBehind = 1
<@indent><#nested></@indent>
</#macro>

-- Takes the warehouse from the manifest ${m.fromHash[0..11]} to ${it.deployment.modelHash[0..11]}, in one transaction.
-- It may be run again. SUMMARY.md rates each step.
--
--     sqlcmd -S SERVER -d DATABASE -b -i upgrade.sql      (the ODBC sqlcmd also needs -f 65001)
--
-- The part named "alter" changes existing tables. The other parts are those of deploy.sql.
<#list drained as x>
<@batch>
${comment(x.target.table.id + " is about to read a newer capture instance. One more load, by the old procedure and on its\nlast clock, drains the old instance up to where the new one starts.")}
<@guard.requireManifest it/>

<@ifBehind x>
EXEC ${etl}.[RunLoad] ${argument(x.target.table.id)}, @LastClock;
</@ifBehind>
</@batch>
</#list>
<@batch>
<@c.beginScript/>
<@c.requireUtf8/>

<@guard.requireManifest it/>
</@batch>
<#list drained as x>
<@c.stopOnError/>
<@batch>
<@ifBehind x>
THROW ${errors.SOURCE_NOT_SET_UP}, ${message(x.target.table.id + ": capture has not yet reached the new capture instance, so changes would be lost between the two. Wait for it, and upgrade again.")}, 1;
</@ifBehind>
</@batch>
</#list>
