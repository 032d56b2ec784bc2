<#-- Compares tables with their definitions, and reports every mismatch at once. Context: Install -->

<#macro begin>
CREATE TABLE #Expected (
    ColumnName nvarchar(128) COLLATE DATABASE_DEFAULT NOT NULL,
    TypeName nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    MayBeAbsent bit NOT NULL,
    Numbering int NOT NULL,   -- 1 by IDENTITY, 2 by a default from a sequence
    IfMissing nvarchar(200) COLLATE DATABASE_DEFAULT NOT NULL,
    IfOtherType nvarchar(200) COLLATE DATABASE_DEFAULT NOT NULL
);
CREATE TABLE #Mismatch (Problem nvarchar(1000) COLLATE DATABASE_DEFAULT NOT NULL);
DECLARE @Fits bit;
</#macro>

<#macro check install isWritten>
INSERT INTO #Expected (ColumnName, TypeName, MayBeAbsent, Numbering, IfMissing, IfOtherType)
SELECT * FROM (VALUES ${install.expected?join(",\n")}) AS e (a, b, c, d, e, f);
EXEC ${etl}.[CheckShape] ${argument(install.table.name)}, @IsWritten = ${isWritten?then(1, 0)}, @Fits = @Fits OUTPUT;
</#macro>

<#macro end>
EXEC ${etl}.[ReportMismatches];
DROP TABLE #Expected, #Mismatch;
</#macro>
