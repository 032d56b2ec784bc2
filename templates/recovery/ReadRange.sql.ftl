<#-- Context: Recovery -->
<#import "/common.ftl" as c>
<@c.procedure "${etl}.[ReadRange]" "Takes a range apart, and refuses one that its table cannot have.">
    @TableName nvarchar(128),
    @Range nvarchar(400),   -- Column:FROM..TO
    @Column nvarchar(128) = NULL OUTPUT,
    @FromText nvarchar(400) = NULL OUTPUT, @ToText nvarchar(400) = NULL OUTPUT,
    @FromTime datetime2 = NULL OUTPUT, @ToTime datetime2 = NULL OUTPUT,
    @FromNumber numeric(38,10) = NULL OUTPUT, @ToNumber numeric(38,10) = NULL OUTPUT
AS
BEGIN
<@indent>
SET NOCOUNT ON;

DECLARE @Colon int = CHARINDEX(N':', @Range), @Scale varchar(6), @Message nvarchar(max);
DECLARE @Dots int = CHARINDEX(N'..', @Range, @Colon)<#if dialect.leavesTransactionsOpen>, @Open int = @@TRANCOUNT</#if>;
IF @Colon < 2 OR @Dots = 0
    THROW ${errors.BAD_ARGUMENT}, N'--range: write Column:FROM..TO, such as SoldOn:2024-02-01..2024-02-29.', 1;
SELECT @FromText = SUBSTRING(@Range, @Colon + 1, @Dots - @Colon - 1), @ToText = SUBSTRING(@Range, @Dots + 2, 400);

<#list it.ranges as r>
IF @TableName = ${r.load.target.id}
    SELECT @Column = Name, @Scale = Scale
    FROM (VALUES ${list(r.axes?map(axis -> "(" + axis.literal + ", '" + axis.scale?lower_case + "')"))}) AS a (Name, Scale)
    WHERE UPPER(Name) = UPPER(LEFT(@Range, @Colon - 1));
</#list>
SET @Message = CONCAT(N'--range: ', @TableName, N' cannot have a range of ', LEFT(@Range, @Colon - 1),
    N'. That takes a fact other than a periodic snapshot,',
    N' and a date, exact number or text that is not aggregated.');
IF @Scale IS NULL EXEC ${etl}.[Fail] ${errors.BAD_ARGUMENT}, @Message;

DECLARE @Day varchar(50) = '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]';
IF @Scale = 'time' AND @FromText LIKE @Day + '%' AND @ToText LIKE @Day + '%'
   AND SUBSTRING(@FromText, 11, 400) + SUBSTRING(@ToText, 11, 400) NOT LIKE '%[-+Zz]%'
    SELECT @FromTime = TRY_CAST(@FromText AS datetime2),   -- a last day without a time is included whole
           @ToTime = TRY_CAST(@ToText + CASE WHEN LEN(@ToText) = 10 THEN N'T23:59:59.${"9999999"[0..<dialect.secondDigits]}' ELSE N'' END AS datetime2);
IF @Scale = 'number' AND @FromText LIKE '%[0-9]' AND @ToText LIKE '%[0-9]'
    SELECT @FromNumber = TRY_CAST(@FromText AS numeric(38,10)), @ToNumber = TRY_CAST(@ToText AS numeric(38,10));
<#if dialect.leavesTransactionsOpen>
WHILE @@TRANCOUNT > @Open COMMIT TRANSACTION;   -- a failed TRY_CAST can leave one open
</#if>

IF @FromTime <= @ToTime OR @FromNumber <= @ToNumber OR @Scale = 'text' AND @ToText <> N'' RETURN;
SET @Message = CONCAT(N'--range: ', @FromText, N'..', @ToText, N' is no range of ', @Column, N'. Give both ends, the lower first',
    CASE WHEN @Scale = 'time' THEN N', as 2024-02-29 or 2024-02-29T13:00:00' END, N'.');
EXEC ${etl}.[Fail] ${errors.BAD_ARGUMENT}, @Message;
</@indent>
END;
</@c.procedure>
