package dev.starsmith.generator.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.runner.RunResult;
import dev.starsmith.sandbox.StatementHook.Outcome;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A load that is failed, cancelled or killed after any statement leaves all of its work or none.
 */
class StatementFaultTest {
  private static final String MODEL =
      """
      warehouse: w
      systems: {erp: {remote: true}}
      dimensions:
        Ref: {source: {query: SELECT 0 AS Id}, key: Id, scd: 1, columns: {Id: int}}
      %s
        T:
          table: dw.T
          source: {%s}
          %s
          bad_rows: quarantine
          references: {Ref: {dimension: Ref, from: V}}
          columns: {Id: int, V: {type: tinyint%s}}
      """;
  private static final List<Outcome> FAULTS = List.of(Outcome.FAIL, Outcome.CANCEL, Outcome.KILL);
  private static final int MOST_STATEMENTS = 300;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          changes: snapshot                       | scd: 1
          changes: snapshot                       | scd: 6
          changes: snapshot                       | scd: 0
          effective: Stamp                        | scd: 2
          changes: cdc                            | scd: 2
          changes: temporal                       | scd: 2
          changes: change_tracking                | scd: 3
          changes: cdc, system: erp               | scd: 2
          changes: {watermark: Stamp}             | kind: transaction
          changes: {rowversion: Rv}, key: Id      | kind: accumulating_snapshot
          changes: cdc                            | kind: revisioned
          changes: snapshot                       | kind: timespan
          changes: snapshot                       | kind: periodic_snapshot
          """)
  void aRerunGivesTheRowsOfAnUndisturbedRun(String source, String kind) throws Exception {
    List<String> undisturbed;
    try (Bench bench = readyForASecondLoad(source, kind)) {
      bench.load("--only", "T", "--at", "2024-02-02");
      undisturbed = rows(bench);
    }
    // Only one attempt can commit, so each kind of fault has a warehouse of its own.
    for (Outcome fault : FAULTS) {
      try (Bench bench = readyForASecondLoad(source, kind)) {
        assertThat(rows(bench)).isNotEqualTo(undisturbed);
        disturbUntilItCommits(bench, fault);
        assertThat(rows(bench)).as("%s", fault).isEqualTo(undisturbed);
        assertThat(
                bench.rows(
                    "SELECT LastClock FROM etl.TableState WHERE TableName = 'T' AND LastClock = '2024-02-02'"))
            .hasSize(1);
        // The statements that follow the commit are reached by reruns, which have nothing to write.
        int after = 1;
        while (disturb(bench, "COMMIT", after, fault).struck()) {
          assertThat(rows(bench))
              .as("%s at %s from the commit", fault, after)
              .isEqualTo(undisturbed);
          assertThat(after++).isLessThan(MOST_STATEMENTS);
        }
        assertThat(after).isGreaterThan(1);
        assertThat(rows(bench)).isEqualTo(undisturbed);
      }
    }
  }

  /** Each attempt gets one statement further than the last. */
  private static void disturbUntilItCommits(Bench bench, Outcome fault) throws SQLException {
    List<String> before = state(bench);
    int after = 0;
    boolean isUnchanged;
    do {
      after++;
      Attempt attempt = disturb(bench, "CREATE TABLE", after, fault);
      isUnchanged = state(bench).equals(before);
      assertThat(attempt.struck()).as("%s at %s: %s", fault, after, attempt).isTrue();
      assertThat(isUnchanged && attempt.result().exitCode() == 0)
          .as("%s at %s is reported as a success, but nothing was loaded", fault, after)
          .isFalse();
      assertThat(after).isLessThan(MOST_STATEMENTS);
    } while (isUnchanged);
    assertThat(after).isGreaterThan(15);
  }

  private record Attempt(RunResult result, boolean struck) {}

  /**
   * Counts statements from the first in the table's own procedure that starts with {@code from}.
   */
  private static Attempt disturb(Bench bench, String from, int after, Outcome fault)
      throws SQLException {
    AtomicInteger count = new AtomicInteger();
    bench
        .server()
        .onStatement(
            statement ->
                (count.get() > 0
                            || "LoadT".equals(statement.procedure())
                                && statement.text().startsWith(from))
                        && count.incrementAndGet() == after
                    ? fault
                    : Outcome.CONTINUE);
    RunResult result = bench.run("--only", "T", "--at", "2024-02-02", "--retries", "0");
    bench.server().onStatement(null);
    assertThat(bench.rows("SELECT LoadId FROM etl.LoadLog WHERE Status = 'running'"))
        .as("%s at %s from %s", fault, after, from)
        .isEmpty();
    return new Attempt(result, count.get() >= after);
  }

  private static Bench readyForASecondLoad(String source, String kind)
      throws SQLException, IOException {
    boolean isFact = kind.startsWith("kind");
    String rules = isFact ? "grain: Id\n    deletes: remove" : "key: Id";
    Bench bench =
        Bench.inSandbox(
            MODEL.formatted(
                isFact ? "facts:" : "",
                "table: src.A, " + source,
                kind + "\n    " + rules + (kind.contains("periodic") ? "\n    period: month" : ""),
                source.contains("key:") ? ", aggregate: max" : ""));
    boolean isRemote = source.contains("erp");
    String database = isRemote ? "Erp" : bench.workspace.name();
    if (isRemote) {
      bench.sql("CREATE DATABASE Erp;\nGO\nUSE Erp;\nGO\nCREATE SCHEMA src;");
    }
    String period =
        ", S datetime2 GENERATED ALWAYS AS ROW START, E datetime2 GENERATED ALWAYS AS ROW END,"
            + " PERIOD FOR SYSTEM_TIME (S, E)) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past)";
    bench.sql(
        """
        USE %s;
        GO
        CREATE TABLE src.A (Id int PRIMARY KEY, V int, Stamp date DEFAULT '2024-01-10', Rv rowversion%s);
        GO
        INSERT INTO src.A (Id, V) VALUES (1, 1), (2, 2), (3, 3);
        """
            .formatted(database, source.contains("temporal") ? period : ""));
    bench.setUpFeeds(isRemote ? "erp" : "local", database);
    bench.capture.catchUp();
    bench.load("--at", "2024-02-01");
    bench.sql(
        """
        USE %s;
        GO
        UPDATE src.A SET V = 7, Stamp = '2024-01-20' WHERE Id = 1;
        DELETE FROM src.A WHERE Id = 2;
        INSERT INTO src.A (Id, V) VALUES (4, 4), (5, NULL), (6, 999);
        """
            .formatted(database));
    bench.capture.catchUp();
    return bench;
  }

  /** What does not depend on load numbers, surrogate keys or the time of day. */
  private static List<String> rows(Bench bench) throws SQLException {
    List<String> flags =
        bench.rows(
            "SELECT ', t.' + name FROM sys.columns WHERE object_id = OBJECT_ID('dw.T')"
                + " AND (name LIKE 'Is%' OR name LIKE '%V' OR name = 'Revision') ORDER BY name");
    List<String> rows = new ArrayList<>();
    rows.addAll(
        bench.rows(
            "SELECT t.Id, r.Id"
                + String.join("", flags)
                + " FROM dw.T AS t LEFT JOIN dw.DimRef AS r ON r.RefKey = t.RefKey"));
    rows.addAll(bench.rows("SELECT 'member', Id, IsInferred FROM dw.DimRef"));
    rows.addAll(
        bench.rows(
            "SELECT BusinessKey, Status FROM etl.Reject UNION ALL SELECT BusinessKey, ColumnName FROM etl.FixedViolation"));
    return rows.stream().sorted().toList();
  }

  private static List<String> state(Bench bench) throws SQLException {
    List<String> state = new ArrayList<>();
    for (String table :
        List.of("dw.T", "dw.DimRef", "etl.Reject", "etl.FixedViolation", "etl.TableState")) {
      state.addAll(bench.rows("SELECT * FROM " + table));
    }
    return state.stream().sorted().toList();
  }

  @Test
  void threadsGiveTheRowsOfASerialRun() throws Exception {
    List<String> serial = loadFacts(1);
    assertThat(serial).hasSize(4 * 100);
    assertThat(loadFacts(4)).isEqualTo(serial);
  }

  /** Four facts that all infer the same members and add the same days. */
  private static List<String> loadFacts(int threads) throws SQLException, IOException {
    StringBuilder model =
        new StringBuilder(
            """
            warehouse: w
            dimensions:
              Date: {calendar: {from: 2020-01-01, to: 2020-01-02}}
              P: {source: {query: SELECT 0 AS Id}, key: Id, scd: 2, columns: {Id: int}}
              Q: {source: {query: SELECT 0 AS Id}, key: Id, scd: 1, columns: {Id: int}}
            facts:
            """);
    for (int fact = 0; fact < 4; fact++) {
      model.append(
          """
            F%s: {kind: transaction, source: {table: src.S}, grain: Id, deletes: keep, columns: {Id: int},
                 references: {%s, Day: {dimension: Date}}}
          """
              .formatted(
                  fact,
                  fact % 2 == 0
                      ? "P: {dimension: P}, Q: {dimension: Q}"
                      : "Q: {dimension: Q}, P: {dimension: P}"));
    }
    try (Bench bench = Bench.inSandbox(model.toString())) {
      bench.sql(
          """
          WITH d (n) AS (SELECT n FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) AS v (n))
          SELECT a.n * 10 + b.n AS Id, DATEFROMPARTS(2021, a.n + 1, b.n + 1) AS Day INTO src.S FROM d AS a CROSS JOIN d AS b;
          """);
      bench.load("--threads", "" + threads, "--retries", "0");
      List<String> rows = new ArrayList<>();
      for (int fact = 0; fact < 4; fact++) {
        rows.addAll(
            bench.rows(
                """
                SELECT f.Id, p.Id, p.IsInferred, q.Id, d.DateKey, (SELECT COUNT(*) FROM dw.DimP) FROM dw.FactF%s AS f
                JOIN dw.DimP AS p ON p.PKey = f.PKey JOIN dw.DimQ AS q ON q.QKey = f.QKey
                JOIN dw.DimDate AS d ON d.DateKey = f.DayKey ORDER BY f.Id"""
                    .formatted(fact)));
      }
      return rows;
    }
  }
}
