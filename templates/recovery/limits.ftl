<#-- How far back an undo can go. -->

<#macro declare>
-- A migration empties the journal, and a backfill keeps none.
DECLARE @KeptRun bigint = (SELECT MIN(RunId) FROM ${etl}.[UndoState]);
DECLARE @BackfillRun bigint = (SELECT MAX(RunId) FROM ${etl}.[LoadLog] WHERE Kind = 'backfill');
DECLARE @Model char(64) = (SELECT TOP (1) ModelHash FROM ${etl}.[Manifest] ORDER BY ManifestId DESC);
DECLARE @MigratedAt datetime2 = (
    SELECT MIN(DeployedAt) FROM ${etl}.[Manifest]
    WHERE ManifestId > (SELECT MAX(ManifestId) FROM ${etl}.[Manifest] WHERE ModelHash <> @Model));
</#macro>

<#-- Why the run r cannot be undone, or NULL. -->
<#macro obstacle>
CASE WHEN r.RunId <= @BackfillRun THEN N'a migration and its backfill have followed'
     WHEN r.RunId >= @KeptRun THEN NULL
     WHEN r.StartedAt <= @MigratedAt THEN N'a migration has followed'
     ELSE N'${settings.keepsUndo?then("it is past keep_undo, or a purge or an emptied table has followed", "keep_undo is 0")}' END<#rt>
</#macro>
