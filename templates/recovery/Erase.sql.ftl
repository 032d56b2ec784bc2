<#-- Context: Recovery -->
<#import "/common.ftl" as c>
<#import "/recovery/erased.ftl" as erased>
<#import "/recovery/exclusive.ftl" as exclusive>
<@c.procedure "${etl}.[Erase]" "Clears a member's personal columns in every version, log, reject and journal, and keeps them so.\nIt cannot be undone.">
    @TableName nvarchar(128),
    @BusinessKey nvarchar(4000),   -- as rejects show it, with ' | ' between its parts
    @DryRun bit = 0                -- 1 counts the rows, and rolls back
AS
BEGIN
<@indent>
SET NOCOUNT ON;
EXEC ${etl}.[RequireRecovery] N'erase';
IF @@TRANCOUNT > 0
    THROW ${errors.WRONG_CALL}, N'Erase commits its own work. Call it outside a transaction.', 1;
IF @TableName IS NULL OR @BusinessKey IS NULL OR @DryRun IS NULL
    THROW ${errors.BAD_ARGUMENT}, N'@TableName, @BusinessKey and @DryRun may not be NULL.', 1;
EXEC ${etl}.[RequireTable] @TableName;

DECLARE @Read nvarchar(max), @Message nvarchar(max) =
    CONCAT(@TableName, N' has no column with `personal: true`. Mark those to erase, and migrate.');
<#list it.erasures as e>
<#if !e?is_first>ELSE </#if>IF @TableName = ${e.target.id}
    SELECT @Read = CASE WHEN ${e.key.isKnown("e")}
                        THEN ${e.keyText("e")} END
    FROM <@erased.keys e>(SELECT @BusinessKey AS BusinessKey)</@erased.keys> AS e;
</#list>
<#if it.erasures?has_content>ELSE </#if>EXEC ${etl}.[Fail] ${errors.BAD_ARGUMENT}, @Message;
<#if it.erasures?has_content>
<#if dialect.leavesTransactionsOpen>
WHILE @@TRANCOUNT > 0 COMMIT TRANSACTION;   -- a failed TRY_CAST can leave one open
</#if>

-- A key that changes as it is converted might name another member.
IF @Read IS NULL OR UPPER(@Read) <> UPPER(@BusinessKey)
BEGIN
    SET @Message = CONCAT(@BusinessKey, N' is no key of ', @TableName, N'. ',
        COALESCE(N'Did you mean ' + @Read + N'?', N'Give each part in its type, with '' | '' between them.'));
    EXEC ${etl}.[Fail] ${errors.BAD_ARGUMENT}, @Message;
END;

<@exclusive.begin/>
SET @Message = CONCAT(@TableName, N': its backfill must finish first, or be cancelled.');
IF EXISTS (SELECT 1 FROM ${etl}.[Backfill] WHERE TableName = @TableName AND Status = 'filling')
    EXEC ${etl}.[Fail] ${errors.BACKFILL_PENDING}, @Message;

DECLARE @Rows bigint, @IsNew bit = 0, @ErasureId bigint =
    (SELECT MIN(ErasureId) FROM ${etl}.[Erasure]
     WHERE TableName = @TableName AND BusinessKey = @Read COLLATE Latin1_General_100_BIN2);
IF @ErasureId IS NULL
BEGIN
    INSERT INTO ${etl}.[Erasure] (TableName, BusinessKey, ErasedAt, ErasedBy)
    VALUES (@TableName, @Read, @StartedAt, USER_NAME());
    SELECT @ErasureId = SCOPE_IDENTITY(), @IsNew = 1;
END;
EXEC ${etl}.[KeepErased] @TableName, @ErasureId, @Rows OUTPUT;

SET @Message = CONCAT(N'The warehouse holds nothing of ', @BusinessKey, N' in ', @TableName, N', so nothing was erased.');
IF @IsNew = 1 AND @Rows = 0 EXEC ${etl}.[Fail] ${errors.BAD_ARGUMENT}, @Message;

<@exclusive.log "erase">@TableName, @Rows, 0</@exclusive.log>
IF @DryRun = 1 ROLLBACK TRANSACTION; ELSE COMMIT TRANSACTION;
</#if>
</@indent>
END;
</@c.procedure>
