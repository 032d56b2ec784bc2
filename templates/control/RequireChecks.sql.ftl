<#-- Context: Warehouse -->
<#import "/common.ftl" as c>
<@c.procedure "${etl}.[RequireChecks]" "Refuses to accept a check that the model does not have.">
    @Accept nvarchar(4000)   -- names, or TableName.Name, with commas between them
AS
BEGIN
    DECLARE @Rest nvarchar(max) = @Accept + N',', @Name nvarchar(max);
    WHILE @Rest <> N''
    BEGIN
        SET @Name = LEFT(@Rest, CHARINDEX(N',', @Rest) - 1);
        SET @Rest = SUBSTRING(@Rest, CHARINDEX(N',', @Rest) + 1, 4001);
<#list it.loads as load>
<#list load.checks.all as check>
        IF UPPER(@Name) IN (UPPER(${literal(check.name)}), UPPER(${literal(load.target.table.id + "." + check.name)})) CONTINUE;
</#list>
</#list>
        SET @Name = CONCAT(N'--accept: the model has no check named ', @Name, N'.');
        EXEC ${etl}.[Fail] ${errors.BAD_ARGUMENT}, @Name;
    END;
END;
</@c.procedure>
