<#-- Context: Undo -->
<#import "/common.ftl" as c>
<#import "/recovery/state.ftl" as state>
<@c.procedure "${etl}.[BeginJournal]" "Notes a table's state before its load, and prunes what has been kept for longer than `keep_undo`.">
    @LoadId bigint,
    @RunId bigint,
    @TableName nvarchar(128),
    @At datetime2
AS
BEGIN
    SET NOCOUNT ON;
    SET XACT_ABORT ON;
<#if settings.keepsUndo>

    INSERT INTO ${etl}.[UndoState]
          (LoadId, RunId, Clock, TableName,
           ${list(state.names)})
    SELECT @LoadId, @RunId, @At, TableName,
           ${list(state.names)}
    FROM ${etl}.[TableState] WHERE TableName = @TableName;

    -- Runs expire in their order, by the clocks of later runs.
    DECLARE @Oldest datetime2 = (SELECT TOP (1) Clock FROM ${etl}.[UndoState] ORDER BY LoadId);
    IF @At <= DATEADD(second, ${settings.keepUndo.toSeconds}, @Oldest) RETURN;

    BEGIN TRANSACTION;
    EXEC ${etl}.[LockTable] N'UndoState';
    DECLARE @Kept bigint = (SELECT MIN(LoadId) FROM ${etl}.[UndoState]
                            WHERE @At <= DATEADD(second, ${settings.keepUndo.toSeconds}, Clock));
    DELETE FROM ${etl}.[UndoState] WHERE LoadId < @Kept;
    DELETE FROM ${etl}.[UndoReject] WHERE LoadId < @Kept;
<#list it.journals as j>
    DELETE FROM ${j.name} WHERE _ByLoad < @Kept;
</#list>
    COMMIT TRANSACTION;
</#if>
END;
</@c.procedure>
