<#import "/common.ftl" as c>
<@c.procedure "${etl}.[LockTable]" "Lets one load at a time write to a table that is not its own, until its transaction ends.">
    @TableName nvarchar(128)
AS
BEGIN
    DECLARE @Lock int, @Resource nvarchar(255) = ${lockName("table:")} + @TableName;
    EXEC @Lock = sys.sp_getapplock @Resource = @Resource, @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = -1;
    IF @Lock < 0
        THROW ${errors.LOCK_DEADLOCK}, N'The wait for another load of this run ended in a deadlock. Load the table again.', 1;
END;
</@c.procedure>
