package dev.starsmith.generator.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.sandbox.SandboxServer;
import dev.starsmith.sandbox.StatementHook;
import java.sql.SQLException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * An upgrade, a backfill and a batched first load that lose their connection, and are run again.
 */
class CrashTest {
  /** {@code -Dstarsmith.backfillRows=1000000} runs it at full size. */
  private static final int ROWS = Integer.getInteger("starsmith.backfillRows", 30_000);

  private static final int BATCH = 4000;
  private static final String BEFORE =
      """
      warehouse: w
      facts:
        Sales: {kind: transaction, source: {table: src.Sale, changes: {watermark: SoldAt}}, grain: Id, columns: {Id: int}}
      """;
  private static final String AFTER =
      """
      warehouse: w
      dimensions:
        Payment: {source: {table: src.Digit}, key: d, scd: 1, columns: {d: int}}
      facts:
        Sales:
          {kind: transaction, source: {table: src.Sale, changes: {watermark: SoldAt}}, grain: Id,
           columns: {Id: bigint, Amount: int}, references: {Payment: {from: PaymentId}}}
      """;
  private static final String WRONG_ROWS =
      """
      SELECT COUNT(*) FROM src.Sale AS s
      LEFT JOIN dw.FactSales AS f ON f.Id = s.Id AND f.Amount = s.Amount
      LEFT JOIN dw.DimPayment AS p ON p.PaymentKey = f.PaymentKey AND p.d = s.PaymentId
      WHERE p.d IS NULL
      """;

  private static Workspace loaded(int rows) throws SQLException {
    Workspace database = TestDatabases.sandbox().newWorkspace();
    String digits =
        IntStream.range(0, Integer.toString(rows - 1).length())
            .mapToObj(i -> "src.Digit AS d" + i)
            .collect(Collectors.joining(" CROSS JOIN "));
    String number =
        IntStream.range(0, Integer.toString(rows - 1).length())
            .mapToObj(i -> "d" + i + ".d * " + (int) Math.pow(10, i))
            .collect(Collectors.joining(" + "));
    database.script(
        "source",
        """
        SELECT d INTO src.Digit FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) AS v (d);
        SELECT n AS Id, n * 3 AS Amount, n %% 10 AS PaymentId, DATEADD(minute, n, CAST('2020-01-01' AS datetime2)) AS SoldAt
        INTO src.Sale FROM (SELECT %s AS n FROM %s) AS numbers WHERE n < %d;
        """
            .formatted(number, digits, rows));
    Models.load(database, Models.compile(BEFORE));
    return database;
  }

  @Test
  void aBackfillKilledThreeTimesRepeatsNoFinishedBatch() throws SQLException {
    try (Workspace database = loaded(ROWS)) {
      SandboxServer server = database.sandbox().orElseThrow();
      Compilation after = Models.compile(AFTER);
      int batches = (ROWS + BATCH - 1) / BATCH;
      Random random = new Random(6);
      AtomicInteger updates = new AtomicInteger();
      for (int kill = 1; kill <= 3; kill++) {
        int at = updates.get() + 2 + random.nextInt(batches / 4);
        server.onStatement(killAt(updates, at));
        assertThat(database.run(after, "--migrate", "--retries", "0").exitCode()).isEqualTo(1);
        // Each kill undoes the one batch that it interrupts.
        assertThat(Models.rows(database, "SELECT Status, RowsDone FROM etl.Backfill"))
            .containsExactly("[filling, " + (at - kill) * BATCH + "]");
      }
      server.onStatement(killAt(updates, -1));
      Models.load(database, after);
      Models.load(database, after);
      assertThat(updates).hasValue(batches + 3);
      assertThat(Models.rows(database, WRONG_ROWS)).containsExactly("[0]");
      assertThat(Models.rows(database, "SELECT COUNT(*) FROM etl.LoadLog WHERE Status = 'running'"))
          .containsExactly("[0]");
      assertThat(
              Models.rows(
                  database,
                  "SELECT OBJECT_ID('etl.StagedFactSales'), OBJECT_ID('etl.RefillFactSales')"))
          .containsExactly("[null, null]");
    }
  }

  private static StatementHook killAt(AtomicInteger updates, int at) {
    return statement -> {
      boolean isBatch =
          "RefillFactSales".equals(statement.procedure())
              && statement.text().startsWith("UPDATE o");
      return isBatch && updates.incrementAndGet() == at
          ? StatementHook.Outcome.KILL
          : StatementHook.Outcome.CONTINUE;
    };
  }

  @Test
  void aFirstLoadInBatchesKeepsThoseThatCommitted() throws SQLException {
    try (Workspace database = loaded(100)) {
      Compilation batched =
          Models.compile(
              BEFORE
                  + BEFORE
                      .substring(BEFORE.indexOf("  Sales"))
                      .replace("Sales: {", "Batched: {first_load_batch: 30, "));
      AtomicInteger writes = new AtomicInteger();
      database
          .sandbox()
          .orElseThrow()
          .onStatement(
              statement ->
                  "LoadFactBatched".equals(statement.procedure())
                          && statement.text().matches("(?s)(MERGE|INSERT INTO) .dw.*")
                          && writes.incrementAndGet() == 3
                      ? StatementHook.Outcome.KILL
                      : StatementHook.Outcome.CONTINUE);
      assertThat(database.run(batched, "--migrate", "--retries", "0").exitCode()).isEqualTo(1);
      assertThat(Models.rows(database, "SELECT COUNT(*) FROM dw.FactBatched"))
          .containsExactly("[60]");
      Models.load(database, batched);
      assertThat(
              Models.rows(
                  database,
                  "SELECT COUNT(*) FROM dw.FactBatched GROUP BY UpdatedLoadId ORDER BY UpdatedLoadId"))
          .containsExactly("[60]", "[40]");
    }
  }

  @Test
  void aMigrationKilledAfterAnyStatementFinishesWhenRunAgain() throws SQLException {
    Compilation after = Models.compile(AFTER);
    int kills = 0;
    // Each attempt is killed later than the one before, in the same warehouse, until one gets
    // through.
    try (Workspace database = loaded(20)) {
      for (int exitCode = 1; exitCode != 0; kills++) {
        AtomicInteger left = new AtomicInteger(kills + 1);
        database
            .sandbox()
            .orElseThrow()
            .onStatement(
                statement ->
                    left.decrementAndGet() == 0
                        ? StatementHook.Outcome.KILL
                        : StatementHook.Outcome.CONTINUE);
        exitCode = database.run(after, "--migrate", "--retries", "0").exitCode();
        assertThat(kills).isLessThan(1000);
      }
      database.sandbox().orElseThrow().onStatement(null);
      assertThat(kills).isGreaterThan(50);
      assertThat(Models.rows(database, WRONG_ROWS)).containsExactly("[0]");
      assertThat(Models.rows(database, "SELECT Status FROM etl.Backfill"))
          .containsExactly("[done]");
    }
  }
}
