<#import "/common.ftl" as c>
<@c.procedure "${etl}.[RequireTable]" "Refuses a table name that would match nothing. NULL stands for every table.">
    @TableName nvarchar(128)
AS
BEGIN
    IF @TableName IS NOT NULL AND NOT EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = @TableName)
    BEGIN
        DECLARE @Message nvarchar(max) = N'This warehouse loads no table named ' + @TableName + N'. Give the name without its schema.';
        EXEC ${etl}.[Fail] ${errors.BAD_ARGUMENT}, @Message;
    END;
END;
</@c.procedure>
