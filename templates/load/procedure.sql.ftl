<#-- Context: TableLoad. Every load is: extract, land, screen, resolve keys, apply. -->
<#import "/common.ftl" as c>
<#import "/load/envelope.ftl" as envelope>
<#import "/load/feed/extract.ftl" as extract>
<#import "/load/feed/source.ftl" as source>
<#import "/load/land.ftl" as landing>
<#import "/load/apply/hash.ftl" as hash>
<#import "/load/screen/rejects.ftl" as rejects>
<#import "/load/screen/screen.ftl" as screen>
<#import "/load/screen/captured.ftl" as captured>
<#import "/load/screen/deletes.ftl" as deletes>
<#import "/load/apply/source-rows.ftl" as sourceRows>
<#import "/load/apply/observations.ftl" as observations>
<#import "/load/resolve.ftl" as resolve>
<#import "/load/references.ftl" as references>
<#import "/load/checks.ftl" as checks>
<#import "/recovery/erased.ftl" as erased>
<#import "/load/apply/timeline.ftl" as timeline>
<#import "/load/apply/${it.writer}.ftl" as writer>
<#assign t = it.target, x = it.extract, s = it.screen, inferring = it.completed?filter(link -> !link.isSelf)>
<#assign isThere = it.observations???then("", s.isThere("n"))>

<#macro apply>
<#if it.timeline??>
<@timeline.build it; rows><@resolve.complete inferring rows "n._Operation = 'U'"/></@timeline.build>

</#if>
<@writer.apply it/>
<#if it.observations??>

<@observations.markRetracted it/>
</#if>
</#macro>

<#macro inBatches rows>
-- A first load commits in batches. If it stops, the next one finds those rows unchanged.
DECLARE @Batch bigint = 0, @Progress nvarchar(100), @IsFirst bit =
    (SELECT CASE WHEN LastLoadId IS NULL THEN 1 ELSE 0 END FROM ${etl}.[TableState] WHERE TableName = @TableName);
SELECT n.*, CASE WHEN @IsFirst = 1 THEN (DENSE_RANK() OVER (ORDER BY ${t.keyOf("n")}) - 1) / ${it.rules.firstLoadBatch} ELSE 0 END AS _Batch
INTO #Batches
FROM ${rows} AS n;
CREATE INDEX IX_Batches ON #Batches (_Batch);

WHILE EXISTS (SELECT 1 FROM #Batches WHERE _Batch = @Batch)
BEGIN
<@indent>
IF @Batch > 0
BEGIN
    COMMIT TRANSACTION;
    SET @Progress = CONCAT(N'loaded batch ', @Batch, N' of ', (SELECT MAX(_Batch) + 1 FROM #Batches));
    RAISERROR(N'%s', 0, 1, @Progress) WITH NOWAIT;
    BEGIN TRANSACTION;
END;

SELECT * INTO #Batch FROM #Batches WHERE _Batch = @Batch;

<@apply/>

<#list it.batchTables as table>
DROP TABLE IF EXISTS ${table};
</#list>
SET @Batch += 1;
</@indent>
END;
</#macro>

<#macro before>
-- The model's `before` hook.
${it.rules.before}
;
</#macro>

<#macro keepToRange>
IF @Resync = 1 EXEC ${it.range.procedure} @LoadId, @AllowMassDelete<#if x.isIncremental>, @IsFull OUTPUT</#if>;   -- for --range
</#macro>

<#-- A temporal table still holds the states that an undo has skipped. -->
<#macro skipUndone>
-- Of the states from before `undo --skip-changes`, only a key's last one counts.
DECLARE @SkippedUntil datetime2 = (SELECT SkippedUntil FROM ${etl}.[TableState] WHERE TableName = @TableName);
IF @SkippedUntil IS NOT NULL AND @Rebuild = 0
<@indent><@captured.keepLast s "_Time <= @SkippedUntil"/></@indent>
</#macro>

<#macro noteRanged>
-- A resync of a range may have read a row ahead of capture. Its older changes count as part of that copy.
IF EXISTS (SELECT 1 FROM ${etl}.[LoadLog] WHERE TableName = @TableName AND KeyRange IS NOT NULL)
    UPDATE n SET _InCopy = 1
    FROM #Landed AS n
    WHERE n._Sequence < ${source.present}
      AND EXISTS (SELECT 1 FROM ${t.name} AS o
                  INNER JOIN ${etl}.[LoadLog] AS l ON l.LoadId IN (${t.createdLoadId.of("o")}, ${t.updatedLoadId.of("o")})
                  WHERE ${t.sameKey("o", "n")} AND l.KeyRange IS NOT NULL AND n._Time <= l.FinishedAt);
</#macro>

<#macro transaction>
BEGIN TRANSACTION;
<@envelope.planFor "#Landed"/>
<@stage title="Screen">
<@screen.screen s/>
<#if (it.range.followsScreen)!false><@keepToRange/></#if>
<#if it.sourceRows??>

<@sourceRows.update it/>
</#if>
<#if it.observations??>

<@observations.update it/>
</#if>
</@stage>
<@stage title="Resolve keys">
<#if it.rows != "#Landed"><@envelope.planFor it.rows/></#if>
<#if it.hashedRows??>
-- A resync trusts no stored hash.
<@c.block "@Resync = 1"><@hash.mend it true/></@c.block>
</#if>
<@resolve.addAhead s it.completed?filter(link -> link.isSelf) it.rows/>
<@references.before it/>
<#if it.timeline??>
<@resolve.days it.calendars it.completed it.rows isThere it.calendar!""/>
<#else>
<#if !s.resolvesWhileLanding><@resolve.afterLanding it/></#if>
<@resolve.days it.calendars it.completed it.resolved isThere it.calendar!""/>
<@resolve.complete inferring it.resolved isThere/>
</#if>
</@stage>
<@stage title="Apply">
<#if !it.timeline??>
<@writer.count it/>
<#if s.landsDifferences && s.guardsDeletes><@deletes.guardDifferences s/></#if>
</#if>
<#if it.isBatched><@inBatches it.timeline???then(it.rows, it.resolved)/><#else><@apply/></#if>
<@references.after it/>
</@stage>
<#if it.rules.after??>

-- The model's `after` hook.
${it.rules.after}
;
</#if>
<@stage title="Check">
<@checks.run it/>
</@stage>

<#if it.recordsRows>
DECLARE @HasRows bit = CASE WHEN EXISTS (SELECT 1 FROM ${t.name} AS o${c.where(t.isPeriodic?then(t.isLive("o"), t.isLoaded("o")))}) THEN 1 ELSE 0 END;
</#if>
EXEC ${etl}.[FinishLoad] @LoadId, @Inserted, @Updated, @Versioned, @Deleted, @Rejected<#if x.isIncremental>,
    @Source<#list x.position as v>, @${v.name} = @${v.name}</#list></#if><#if it.recordsRows>, @HasRows = @HasRows</#if>;
COMMIT TRANSACTION;
</#macro>

<@envelope.procedure it.procedure t "Loads ${t.name.plain} (${t.table.kind?lower_case?replace('_', ' ')}) from ${x.description}, by ${x.feed.name?replace('-', ' ')}.">
DECLARE @Inserted bigint = 0, @Updated bigint = 0, @Versioned bigint = 0, @Deleted bigint = 0, @Rejected bigint = 0;
<#if dialect.leavesTransactionsOpen>
DECLARE @Open int = @@TRANCOUNT;
</#if>
<#if it.fact??><@writer.declareDay it/></#if>
<#if it.rules.before?? && !x.isRemote>

<@before/>
</#if>
<@stage title="Extract and land">
<#if s.carriesRejects>
<@rejects.open s/>

</#if>
<#if s.resolvesWhileLanding>
-- n is a row of the source, o its stored row, and c what n does to o.<#if s.landsDifferences> A row that does nothing does not land.</#if>
</#if>
<@extract.load x/>
<#if it.rules.before?? && x.isRemote>

<@before/>
</#if>
<#if it.erasure??>

<@erased.mask it.erasure/>
</#if>
<#if settings.keepsUndo && x.feed.name == "temporal" && s.isOrdered>

<@skipUndone/>
</#if>
<#if it.range?? && s.isCaptured && it.apply.hasTimeline>

<@noteRanged/>
</#if>
<@checks.prepare it/>
<#if it.range?? && !it.range.followsScreen><@keepToRange/></#if>
<#if dialect.leavesTransactionsOpen>
WHILE @@TRANCOUNT > @Open COMMIT TRANSACTION;   -- a failed TRY_CAST can leave one open
</#if>
</@stage>
<#if x.isIncremental>

BEGIN TRY
<@indent><@transaction/></@indent>
END TRY
BEGIN CATCH
    DECLARE @Failure nvarchar(max) = ERROR_MESSAGE(),
            @FailureNumber int = CASE WHEN ERROR_NUMBER() > ${errors.LOAD_FAILED} THEN ERROR_NUMBER() ELSE ${errors.LOAD_FAILED} END;

    -- Keep what was read<#if s.hasProblems>, bad rows first</#if>, so that nobody need ask the source what went wrong.
    IF @Rebuild = 1 OR ${c.isPreview} THROW;   -- their rollback drops #Landed
    IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
    BEGIN TRY
        DELETE FROM ${etl}.[FailedRow] WHERE TableName = @TableName;
        INSERT INTO ${etl}.[FailedRow] (LoadId, TableName, Operation, Problem, RowData)
        SELECT @LoadId, @TableName, ${x.landing.hasOperation?then("n._Operation", "'U'")}, ${s.hasProblems?then("n._Problem", "NULL")},
<@indent by=15><@landing.rowData x.landing s.hasProblems/><#nt>
</@indent>
        FROM (SELECT TOP (100000) * FROM #Landed<#if s.hasProblems> ORDER BY CASE WHEN _Problem IS NULL THEN 1 ELSE 0 END</#if>) AS n;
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
