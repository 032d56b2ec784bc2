<#import "/common.ftl" as c>
<#assign role = settings.role("recovery")>
<@c.procedure "${etl}.[RequireRecovery]" "Refuses a user who may load but not recover.">
    @Action nvarchar(20)
AS
BEGIN
    IF USER_NAME() = N'dbo' OR IS_ROLEMEMBER(N'db_owner') = 1 OR IS_ROLEMEMBER(${role.literal}) = 1 RETURN;

    DECLARE @Message nvarchar(max) = CONCAT(N'Only a member of db_owner, or of the role ', ${role.literal},
        N' that grants.sql creates, may ', @Action, N'.');
    EXEC ${etl}.[Fail] ${errors.NOT_PERMITTED}, @Message;
END;
</@c.procedure>
