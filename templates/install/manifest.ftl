<#-- The first and the last step of every way to deploy. Context: Deployment -->

<#-- Stops where the server could not hold or load the warehouse. -->
<#macro requireServer d>
<#if dialect.hasCompatibilityLevels>
IF (SELECT compatibility_level FROM sys.databases WHERE name = DB_NAME()) < 130
    THROW ${errors.SERVER_TOO_OLD}, N'Loads need compatibility level 130. Run ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 130.', 1;
</#if>
<#list d.columnstores as table>
IF CAST(SERVERPROPERTY('ProductMajorVersion') AS int) = 13
<#if !table.hasMaxColumn>
   AND EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(${table.name.literal}) AND max_length = -1)
</#if>
    THROW ${errors.SERVER_TOO_OLD},
        ${message(table.name.plain + " has a (max) column, which a columnstore cannot hold before SQL Server 2017. Remove `storage: columnstore`, or give the column a length.")}, 1;
</#list>
</#macro>

<#macro require d>
<@requireServer d/>
IF OBJECT_ID(${literal(etl + ".[Manifest]")}, N'U') IS NOT NULL
BEGIN
    DECLARE @Format int, @Deployed char(64), @Message nvarchar(2048);
    SELECT TOP (1) @Format = FormatVersion, @Deployed = ModelHash
    FROM ${etl}.[Manifest]
    ORDER BY ManifestId DESC;

    IF @Format > ${d.formatVersion}
        THROW ${errors.OTHER_MANIFEST}, N'A newer release of Starsmith deployed this warehouse. Generate the scripts with that release.', 1;
    IF @Deployed <> '${d.modelHash}'
    BEGIN
        SET @Message = CONCAT(N'This warehouse was deployed from another manifest. Review and run migrations/',
            LEFT(@Deployed, 12), N'-to-${d.modelHash[0..11]}/upgrade.sql, which `starsmith migrate` writes.');
        THROW ${errors.OTHER_MANIFEST}, @Message, 1;
    END;
END;
</#macro>

<#macro record d>
<@batch>
-- The manifest: the model that these objects were generated from. Migrations start from it.
IF NOT EXISTS (SELECT 1 FROM ${etl}.[Manifest]
               WHERE ManifestId = (SELECT MAX(ManifestId) FROM ${etl}.[Manifest])
                 AND ModelHash = '${d.modelHash}'
                 AND ScriptsHash = '${d.scriptsHash}')
    INSERT INTO ${etl}.[Manifest] (FormatVersion, Warehouse, ModelHash, ScriptsHash, DeployedAt, Model)
    VALUES (${d.formatVersion}, ${literal(settings.warehouse)},
            '${d.modelHash}',
            '${d.scriptsHash}',
            SYSUTCDATETIME(),
${d.manifestLiteral});
</@batch>
</#macro>
