<#import "/common.ftl" as c>
<@c.procedure "${etl}.[CheckShape]" "Compares a table with the caller's #Expected, which it empties, and adds what differs to #Mismatch.">
    @Table nvarchar(600),
    @IsWritten bit,
    @Fits bit OUTPUT   -- 1 if the table has every column that it must have
AS
BEGIN
    SET NOCOUNT ON;

    SELECT CAST(c.name AS nvarchar(128)) COLLATE DATABASE_DEFAULT AS ColumnName,
           c.is_identity, c.is_computed, c.is_nullable, c.default_object_id,
           CAST(CASE
               WHEN t.name IN (N'decimal', N'numeric') THEN CONCAT(N'decimal(', c.precision, N',', c.scale, N')')
               WHEN c.max_length = -1 AND t.name LIKE N'%var%' THEN CONCAT(t.name, N'(max)')
               WHEN t.name IN (N'nchar', N'nvarchar') THEN CONCAT(t.name, N'(', c.max_length / 2, N')')
               WHEN t.name IN (N'char', N'varchar', N'binary', N'varbinary') THEN CONCAT(t.name, N'(', c.max_length, N')')
               WHEN t.name IN (N'time', N'datetime2', N'datetimeoffset') AND c.scale < ${dialect.secondDigits} THEN CONCAT(t.name, N'(', c.scale, N')')
               ELSE t.name
           END AS nvarchar(40)) COLLATE DATABASE_DEFAULT AS TypeName
    INTO #Actual
    FROM sys.columns AS c
    CROSS APPLY (SELECT CAST(TYPE_NAME(CASE c.system_type_id WHEN 240 THEN c.user_type_id ELSE c.system_type_id END) AS nvarchar(128)) AS name) AS t
    WHERE c.object_id = OBJECT_ID(@Table);

    SET @Fits = CASE WHEN EXISTS (SELECT 1 FROM #Expected AS e
                                  WHERE e.MayBeAbsent = 0
                                    AND NOT EXISTS (SELECT 1 FROM #Actual AS a WHERE a.ColumnName = e.ColumnName))
                     THEN 0 ELSE 1 END;

    IF OBJECT_ID(@Table) IS NULL
        INSERT INTO #Mismatch (Problem) VALUES (@Table + N' does not exist');
    ELSE
        INSERT INTO #Mismatch (Problem)
        SELECT CONCAT(@Table, N': ', COALESCE(e.ColumnName, a.ColumnName), p.Problem)
        FROM #Expected AS e
        FULL JOIN #Actual AS a ON a.ColumnName = e.ColumnName
        CROSS APPLY (SELECT CASE
            WHEN a.ColumnName IS NULL AND e.MayBeAbsent = 0 THEN CONCAT(N' is missing', N'; ' + NULLIF(e.IfMissing, N''))
            WHEN a.TypeName <> e.TypeName THEN CONCAT(N' is ', a.TypeName, N', not ', e.TypeName,
                                                     N'; ' + REPLACE(NULLIF(e.IfOtherType, N''), N'?', a.TypeName))
            WHEN @IsWritten = 0 THEN NULL
            WHEN e.Numbering = 1 AND a.is_identity = 0
                THEN N' is not an IDENTITY column; if a sequence numbers it, write `surrogate: {sequence: ...}`'
            WHEN e.Numbering = 2 AND a.default_object_id = 0
                THEN N' has no default that draws from the sequence; add one, or remove `sequence` if it is an IDENTITY'
            WHEN e.Numbering = 0 AND (a.is_identity = 1 OR a.is_computed = 1)
                THEN N' cannot be written; take it out of the model'
            WHEN e.ColumnName IS NULL AND a.is_nullable = 0 AND a.default_object_id = 0 AND a.is_identity = 0
                 AND a.is_computed = 0 AND a.TypeName <> N'timestamp'
                THEN N' is NOT NULL, has no default and is not in the model; add it there'
        END AS Problem) AS p
        WHERE p.Problem IS NOT NULL;

    DELETE FROM #Expected;
END;
</@c.procedure>
