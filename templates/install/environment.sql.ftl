<#-- Context: Renderer.EnvironmentContext -->
<#import "/common.ftl" as c>
<#import "/control/tables.ftl" as t>
<#import "/install/schemas.ftl" as schemas>
<#assign e = it.environment, name = literal(e.name)>
-- Binds the warehouse to the source databases of the environment ${e.name}. Run it before deploy.sql or upgrade.sql.
-- It may be run again, and then writes only if a name has changed.
<@schemas.create it.warehouse/>
<@t.table "Binding" "The database that a deployment puts in place of each stand-in.">
StandIn nvarchar(128) NOT NULL CONSTRAINT PK_Binding PRIMARY KEY,
Environment nvarchar(60) NOT NULL,
DatabaseName nvarchar(128) NOT NULL
</@t.table>
<@batch>
SET NOCOUNT ON;
SET XACT_ABORT ON;
<@c.requireUtf8/>

DECLARE @Other nvarchar(2048) = (SELECT MIN(Environment) FROM ${etl}.[Binding] WHERE Environment <> ${name});
IF @Other IS NOT NULL
BEGIN
    SET @Other = CONCAT(N'This warehouse is bound to the environment ', @Other,
        ${complaint(", not " + e.name + ". Name that one with --env. To bind a copy of a warehouse anew, first empty " + etl.text + ".Binding.")});
    THROW ${errors.NOT_BOUND}, @Other, 1;
END;

IF <#list it.standIns as standIn>NOT EXISTS (SELECT 1 FROM ${etl}.[Binding]
               WHERE StandIn = ${literal(standIn)} AND DatabaseName = ${literal(it.databaseOf(standIn))})<#sep>
OR </#sep><#else>1 = 0</#list>
BEGIN
    BEGIN TRANSACTION;
    DELETE FROM ${etl}.[Binding];
<#list it.standIns as standIn>
    INSERT INTO ${etl}.[Binding] (StandIn, Environment, DatabaseName)
    VALUES (${literal(standIn)}, ${name}, ${literal(it.databaseOf(standIn))});
</#list>
    -- Objects that are deployed still name the databases of before, so the runner must deploy again.
    IF OBJECT_ID(${literal(etl + ".[Manifest]")}, N'U') IS NOT NULL
        UPDATE ${etl}.[Manifest] SET ScriptsHash = 'rebound'
        WHERE ManifestId = (SELECT MAX(ManifestId) FROM ${etl}.[Manifest]);
    COMMIT TRANSACTION;
END;
</@batch>
