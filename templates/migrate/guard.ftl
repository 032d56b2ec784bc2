<#-- Context: MigrationRenderer.Context -->
<#import "/install/manifest.ftl" as manifest>

<#-- A condition: the warehouse's manifest is this one. -->
<#function isAt hash>
<#return "(SELECT TOP (1) ModelHash FROM " + etl + ".[Manifest] ORDER BY ManifestId DESC) = '" + hash + "'">
</#function>

<#macro requireManifest context>
<@manifest.requireServer context.deployment/>
IF OBJECT_ID(${literal(etl + ".[Manifest]")}, N'U') IS NULL
    THROW ${errors.OTHER_MANIFEST}, N'No warehouse is deployed here. Run deploy.sql.', 1;
IF EXISTS (SELECT 1 FROM ${etl}.[Manifest] WHERE FormatVersion > ${context.deployment.formatVersion})
    THROW ${errors.OTHER_MANIFEST}, N'A newer release of Starsmith deployed this warehouse. Write the migration with that release.', 1;
IF NOT (${isAt(context.migration.fromHash)}
        OR ${isAt(context.deployment.modelHash)})
    THROW ${errors.OTHER_MANIFEST}, N'This script starts from the manifest ${context.migration.fromHash[0..11]}, and the warehouse has another. Write a migration from the one it has.', 1;
IF ${isAt(context.migration.fromHash)}
   AND EXISTS (SELECT 1 FROM ${etl}.[Backfill] WHERE Status IN ('pending', 'filling'))
    THROW ${errors.BACKFILL_PENDING}, N'A backfill of the last migration has not finished. Run it, or cancel it with CancelBackfill.', 1;
</#macro>
