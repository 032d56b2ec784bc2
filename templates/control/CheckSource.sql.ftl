<#-- Context: SourceCheck -->
<#import "/common.ftl" as c>

<#macro written name size scale>
CONCAT(${name}, CASE
    WHEN ${size} = -1 THEN N'(max)'
    WHEN ${name} = N'decimal' THEN CASE WHEN ${size} > 0 THEN CONCAT(N'(', ${size}, N',', ${scale}, N')') END
    WHEN ${name} IN (N'time', N'datetime2', N'datetimeoffset')
        THEN CASE WHEN ${size} < 7 THEN CONCAT(N'(', ${size}, N')') END
    WHEN ${size} > 0 THEN CONCAT(N'(', ${size}, N')') END)<#rt>
</#macro>

<#function has kinds kind>
<#return "(" + kinds + " = N'*' OR CHARINDEX(CONCAT(N' ', " + kind + ", N' '), CONCAT(N' ', " + kinds + ", N' ')) > 0)">
</#function>

<@c.procedure "${etl}.[CheckSource]" "Compares what a source has, in the caller's #Described, with what a load reads, in its #Wanted.\nIt stops a load that could misread a value, and notes what the load may take for granted.">
    @TableName nvarchar(128)
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @Default nvarchar(128) = ${dialect.defaultCollation};
    DECLARE @Problem nvarchar(max), @Fits bit, @Stricter bit, @Stamp varchar(20);

    -- The usual case: each value has the very type that is stored, and that is locked.
    IF NOT EXISTS (SELECT 1 FROM #Wanted AS w
                   WHERE NOT EXISTS (
                       SELECT 1 FROM #Described AS d
                       WHERE d.Ordinal = w.Ordinal
                         AND d.TypeName = w.TypeName AND d.Size = w.Size AND d.Scale = w.Scale
                         AND d.TypeName = w.LockedName AND d.Size = w.LockedSize AND d.Scale = w.LockedScale
                         AND (w.NeverNull = 0 OR d.IsNullable = 0)
                         AND (d.CollationName IS NULL OR d.CollationName = COALESCE(w.CollationName, @Default))))
       AND EXISTS (SELECT 1 FROM ${etl}.[TableState]
                   WHERE TableName = @TableName AND SourceFits = 1 AND KeysStricter = 0 AND StampType IS NULL)
        RETURN;

    WITH Types AS (
        SELECT Name, Kind, Digits
        FROM (VALUES <#list it.types?chunk(3) as line><#list line as type>(N'${type.name}', N'${type.kind}', ${type.digits})<#sep>, </#list><#sep>,
                     </#list>) AS t (Name, Kind, Digits)
    ),
    -- The first rule that has both kinds decides whether one may be read as the other.
    Rules AS (
        SELECT Place, Sources, Targets, Verdict, Cure
        FROM (VALUES
<#list it.rules as rule>
            (${rule?counter}, N'${rule.from}', N'${rule.to}',<#if rule.cure?has_content || rule.from?length + rule.to?length gt 75>
                </#if> N'${rule.verdict?lower_case}', ${literal(rule.cure)})${rule?has_next?then(",", "")}
</#list>
        ) AS r (Place, Sources, Targets, Verdict, Cure)
    ),
    Pairs AS (
        SELECT w.*, d.TypeName AS HasName, d.Size AS HasSize, d.Scale AS HasScale, d.IsNullable,
               COALESCE(h.Kind, N'other') AS HasKind, h.Digits AS HasDigits, t.Digits,
               l.Kind AS LockedKind, l.Digits AS LockedDigits,
               UPPER(d.CollationName) AS HasCollation, UPPER(COALESCE(w.CollationName, @Default)) AS StoredCollation,
<@indent by=15>
<@written "d.TypeName" "d.Size" "d.Scale"/> AS HasType,
<@written "w.TypeName" "w.Size" "w.Scale"/> AS WantedType,
<@written "w.LockedName" "w.LockedSize" "w.LockedScale"/> AS LockedType
</@indent>
        FROM #Wanted AS w
        LEFT JOIN #Described AS d ON d.Ordinal = w.Ordinal
        LEFT JOIN Types AS h ON h.Name = d.TypeName
        LEFT JOIN Types AS t ON t.Name = w.TypeName
        LEFT JOIN Types AS l ON l.Name = w.LockedName
    ),
    Judged AS (
        SELECT p.*, r.Verdict, REPLACE(r.Cure, N'?', p.Expression) AS Cure,
               -- The locked type, or a narrower one of its kind.
               CASE WHEN HasType = LockedType THEN 1
                    WHEN HasDigits BETWEEN 3 AND LockedDigits THEN 1
                    WHEN HasKind = LockedKind AND LockedName IN (N'money', N'float') THEN 1
                    WHEN HasName <> LockedName THEN 0
                    WHEN HasKind = N'decimal' AND LockedSize IS NULL THEN 1
                    WHEN HasKind IN (N'decimal', N'text', N'binary') AND HasScale = LockedScale
                         AND (LockedSize = -1 OR HasSize BETWEEN 1 AND LockedSize) THEN 1
                    ELSE 0 END AS KeepsLock,
               -- A plain CAST loses nothing, and cannot fail.
               CASE WHEN p.TypeName IS NULL THEN 1
                    WHEN HasDigits BETWEEN 1 AND p.Digits THEN 1
                    WHEN p.Kind = N'decimal' AND HasDigits BETWEEN 1 AND p.Size - p.Scale THEN 1
                    WHEN p.Kind = N'decimal' AND HasKind = N'decimal' AND HasScale <= p.Scale
                         AND HasSize - HasScale <= p.Size - p.Scale THEN 1
                    WHEN p.Kind IN (N'text', N'binary') THEN
                        CASE WHEN HasKind <> p.Kind OR HasSize = 0 THEN 0
                             WHEN p.Size <> -1 AND HasSize NOT BETWEEN 1 AND p.Size THEN 0
                             WHEN p.TypeName NOT IN (N'char', N'varchar') THEN 1
                             WHEN HasName IN (N'char', N'varchar') AND HasCollation = StoredCollation THEN 1
                             ELSE 0 END
                    WHEN HasType = WantedType THEN 1
                    WHEN IsInstant = 1 AND WantedType = N'datetime2'
                         AND HasName IN (N'date', N'smalldatetime', N'datetime', N'datetime2') THEN 1
                    ELSE 0 END AS Fits,
               -- The source keeps keys apart that the stored collation merges.
               CASE WHEN IsKey = 1 AND p.Kind = N'text' AND CHARINDEX(N'_BIN', StoredCollation) = 0
                         AND EXISTS (SELECT 1
                                     FROM (VALUES (N'_BIN'), (N'_CS_'), (N'_AS_'), (N'_KS_'), (N'_WS_')) AS f (Flag)
                                     WHERE CHARINDEX(f.Flag, CONCAT(HasCollation, N'_')) > 0
                                       AND CHARINDEX(f.Flag, CONCAT(StoredCollation, N'_')) = 0)
                    THEN 1 ELSE 0 END AS IsStricter
        FROM Pairs AS p
        CROSS APPLY (SELECT TOP (1) Verdict, Cure FROM Rules
                     WHERE ${has("Sources", "p.HasKind")}
                       AND ${has("Targets", "p.Kind")}
                     ORDER BY Place) AS r
    )
    SELECT @Problem = MIN(CASE
               WHEN HasName IS NULL THEN CONCAT(N'the source does not say what type ', Label, N' has.')
               WHEN LockedName IS NULL AND Verdict <> N'allowed' AND TypeName IS NULL
                   THEN CONCAT(N'the ', Label, N' ', Expression, N' is ', HasType, N' in the source. ', Cure, N'.')
               WHEN LockedName IS NULL AND Verdict <> N'allowed'
                   THEN CONCAT(Label, N' is ', HasType, N' in the source, which has no faithful conversion to ',
                               WantedType, N'. Say what is meant, as in `from: ', Cure, N'`',
                               CASE WHEN Verdict = N'locked' THEN N', or run `starsmith lock`' END, N'.')
               WHEN LockedName IS NOT NULL AND KeepsLock = 0
                   THEN CONCAT(Label, N' (', Expression, N') is now ', HasType, N' in the source, and was locked as ',
                               LockedType, N'. Run `starsmith lock`.')
               WHEN NeverNull = 1 AND IsNullable = 1
                   THEN CONCAT(Label, N' (', Expression, N') is now ', HasType, N' NULL in the source, and was locked as ',
                               LockedType, N' NOT NULL. Run `starsmith lock`.')
               WHEN SharesCollation = 1 AND HasCollation <> StoredCollation
                   THEN CONCAT(Label, N' (', Expression, N') is now ', HasType, N' with the collation ', HasCollation,
                               N' in the source, and was locked as ', LockedType, N' with the one that it is stored in, ',
                               StoredCollation, N'. Run `starsmith lock`.')
           END),
           @Fits = COALESCE(MIN(Fits), 1),
           @Stricter = COALESCE(MAX(IsStricter), 0),
           @Stamp = MAX(CASE WHEN Kind <> N'feed:watermark' THEN NULL
                             WHEN HasKind IN (N'date', N'text') THEN HasKind
                             WHEN HasName = N'datetimeoffset' THEN N'offset' ELSE N'time' END)
    FROM Judged;

    IF @Problem IS NOT NULL
    BEGIN
        SET @Problem = CONCAT(@TableName, N': ', @Problem);
        EXEC ${etl}.[Fail] ${errors.SOURCE_MISFIT}, @Problem;
    END;

    UPDATE ${etl}.[TableState]
    SET SourceFits = @Fits, KeysStricter = @Stricter, StampType = @Stamp
    WHERE TableName = @TableName
      AND (SourceFits IS NULL OR SourceFits <> @Fits OR KeysStricter <> @Stricter
           OR COALESCE(StampType, '') <> COALESCE(@Stamp, ''));
END;
</@c.procedure>
