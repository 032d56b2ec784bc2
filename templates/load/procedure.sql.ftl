<#-- Context: TableLoad. Every load is: extract, land, screen, resolve keys, apply. -->
<#import "/load/envelope.ftl" as envelope>
<#import "/load/extract.ftl" as extract>
<#import "/load/landing.ftl" as landing>
<#import "/load/hash.ftl" as hash>
<#import "/load/second-read.ftl" as secondRead>
<#import "/load/screen.ftl" as screen>
<#import "/load/rejects.ftl" as rejects>
<#import "/common.ftl" as c>
<#import "/load/source-rows.ftl" as sourceRows>
<#import "/load/observations.ftl" as observations>
<#import "/load/resolve.ftl" as resolve>
<#import "/load/timeline.ftl" as timeline>
<#import "/load/dimension.ftl" as dimension>
<#import "/load/fact.ftl" as fact>
<#assign t = it.target, x = it.extract>

<#macro resolveAndApply>
<#if it.rows != "#Landed"><@envelope.planFor it.rows/></#if>
<#if it.completed?has_content || it.timeline??>
<@envelope.stage "Resolve keys"/>

<#list it.completed as link>
<@resolve.complete link it.rows link?counter/>

</#list>
<#if it.timeline??>
<@timeline.build it/>

</#if>
</#if>
<@envelope.stage "Apply"/>

<#if t.isFact><@fact.apply it/><#else><@dimension.apply it/></#if>
<#if it.observations??>

<@observations.markRetracted it/>
</#if>
</#macro>

<#macro inBatches>
-- A first load commits in batches. If it stops, the next one finds those rows unchanged.
DECLARE @Batch bigint = 0, @IsFirst bit =
    (SELECT CASE WHEN LastLoadId IS NULL THEN 1 ELSE 0 END FROM ${etl}.[TableState] WHERE TableName = @TableName);
CREATE TABLE #Batches (_Batch bigint NOT NULL, _Row bigint NOT NULL, PRIMARY KEY (_Batch, _Row));
INSERT INTO #Batches (_Batch, _Row)
SELECT CASE WHEN @IsFirst = 1 THEN (DENSE_RANK() OVER (ORDER BY ${t.keyOf("n")}) - 1) / ${it.rules.firstLoadBatch} ELSE 0 END, _Row
FROM #Landed AS n;
CREATE INDEX IX_Landed ON #Landed (_Row);

WHILE EXISTS (SELECT 1 FROM #Batches WHERE _Batch = @Batch)
BEGIN
<@indent>
IF @Batch > 0
BEGIN
    COMMIT TRANSACTION;
    BEGIN TRANSACTION;
END;

SELECT n.* INTO #Batch FROM #Batches AS b INNER JOIN #Landed AS n ON n._Row = b._Row WHERE b._Batch = @Batch;

<@resolveAndApply/>

DROP TABLE ${it.batchTables?join(", ")};
SET @Batch += 1;
</@indent>
END;
</#macro>

<#macro before>
-- The model's `before` hook.
${it.rules.before}
;
</#macro>

<#macro transaction>
BEGIN TRANSACTION;

<@envelope.planFor x.differing???then("(SELECT 1 AS One FROM #Landed UNION ALL SELECT 1 FROM #Differing) AS n", "#Landed")/>
<@envelope.stage "Screen"/>

<@screen.screen it.screen x/>
<#if it.sourceRows??>

<@sourceRows.update it/>
</#if>
<#if it.observations??>

<@observations.update it/>
</#if>
<#if it.hashedRows??>

-- A resync trusts no stored hash.
IF @Resync = 1
<@indent><@hash.mend it/></@indent>
</#if>
<#if it.calendar??>

<@resolve.stampedDay it.calendar/>
</#if>

<#if it.isBatched><@inBatches/><#else><@resolveAndApply/></#if>
<#if it.rules.after??>

-- The model's `after` hook.
${it.rules.after}
;
</#if>

<#if it.recordsRows>
DECLARE @HasRows bit = CASE WHEN EXISTS (SELECT 1 FROM ${t.name} AS o${c.where(t.isPeriodic?then(t.isLive("o"), t.isLoaded("o")))}) THEN 1 ELSE 0 END;
</#if>
EXEC ${etl}.[FinishLoad] @LoadId, @Inserted, @Updated, @Versioned, @Deleted, @Rejected<#if x.isIncremental>,
    @Source<#list x.position as v>, @${v.name} = @${v.name}</#list></#if><#if it.recordsRows>, @HasRows = @HasRows</#if>;
COMMIT TRANSACTION;
</#macro>

<@envelope.procedure it.procedure t "Loads ${t.name.plain} (${t.table.kind?lower_case?replace('_', ' ')}) from ${x.description}, by ${x.feed?replace('-', ' ')}.">
DECLARE @Inserted bigint = 0, @Updated bigint = 0, @Versioned bigint = 0, @Deleted bigint = 0, @Rejected bigint = 0;
<#if t.isFact><@fact.declareDay it/></#if>
<#if it.rules.before?? && !x.isRemote>

<@before/>
</#if>

<@envelope.stage "Extract and land"/>

<@landing.create x.landing/>
<#if it.addsDays><@resolve.createDays/></#if>

<@extract.load x/>
<#if it.rules.before?? && x.isRemote>

IF @IsReread = 0
BEGIN
<@indent><@before/></@indent>
END;
</#if>
<#if it.screen.carriesRejects>

<@rejects.open it.screen/>
</#if>
<@screen.absentRows it.screen x/>
<#if x.secondRead??>

<@secondRead.read x x.secondRead/>
</#if>
<#if dialect.leavesTransactionsOpen>
WHILE @@TRANCOUNT > 0 COMMIT TRANSACTION;   -- a failed TRY_CAST can leave one open
</#if>

<#if x.isIncremental>
BEGIN TRY
<@indent><@transaction/></@indent>
END TRY
BEGIN CATCH
    DECLARE @Failure nvarchar(max) = ERROR_MESSAGE(),
            @FailureNumber int = CASE WHEN ERROR_NUMBER() > 50000 THEN ERROR_NUMBER() ELSE 50000 END;

    -- Keep what was read, bad rows first, so that nobody need ask the source what went wrong.
    IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
    BEGIN TRY
        DELETE FROM ${etl}.[FailedRow] WHERE TableName = @TableName;
        INSERT INTO ${etl}.[FailedRow] (LoadId, TableName, Operation, Problem, RowData)
        SELECT @LoadId, @TableName, n._Operation, n._Problem,
<@indent by=15><@landing.rowData x.landing/><#nt>
</@indent>
        FROM (SELECT TOP (100000) * FROM #Landed ORDER BY CASE WHEN _Problem IS NULL THEN 1 ELSE 0 END, _Row) AS n;
    END TRY
    BEGIN CATCH
        -- This error must not hide the load's own.
        SET @Failure = CONCAT(@Failure, N' (The rows that were read could not be kept: ', ERROR_MESSAGE(), N')');
        EXEC ${etl}.[Fail] @FailureNumber, @Failure;
    END CATCH;
    THROW;
END CATCH;
<#else>
<@transaction/>
</#if>
</@envelope.procedure>
