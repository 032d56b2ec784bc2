<#import "/common.ftl" as c>
<@c.procedure "${etl}.[CheckDeletes]" "Refuses a full read that would delete all live rows and brings none, or over half of 100 or more.">
    @TableName nvarchar(128),
    @Gone bigint,
    @Live bigint,
    @Read bigint
AS
BEGIN
    IF (@Gone > 0 AND @Gone = @Live AND @Read = 0) OR (@Live >= 100 AND @Gone * 2 > @Live)
    BEGIN
        DECLARE @Message nvarchar(max) = CONCAT(@TableName, N': refused a mass delete of ', @Gone, N' of ', @Live,
            N' live rows, which the source no longer holds. If that is right, run with --allow-mass-delete.');
        EXEC ${etl}.[Fail] ${errors.MASS_DELETE}, @Message;
    END;
END;
</@c.procedure>
