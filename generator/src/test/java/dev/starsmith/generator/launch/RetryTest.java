package dev.starsmith.generator.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.CompiledScripts;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.Reporter;
import dev.starsmith.runner.Run;
import dev.starsmith.runner.RunOptions;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.Servers;
import dev.starsmith.sandbox.StatementHook.Executed;
import dev.starsmith.sandbox.StatementHook.Outcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the runner tries again, with faults that the sandbox puts into a load. */
class RetryTest {

  private static final String MODEL =
      """
      warehouse: w
      dimensions:
        Part: {source: {table: src.Part}, key: [Id], scd: 1, columns: {Id: int}}
      """;
  private static final Compilation COMPILED = compile(MODEL);

  private static final Predicate<Executed> READS_SOURCE =
      statement -> isOfLoad(statement) && statement.text().matches("(?s).*src\\]?\\.\\[?Part.*");
  private static final Predicate<Executed> COMMITS =
      statement -> isOfLoad(statement) && statement.text().startsWith("COMMIT");

  private static final SQLException PAUSED = new SQLException("Not available.", "S0001", 40613);

  private final StringWriter printed = new StringWriter();
  private Workspace database;

  private static Compilation compile(String model) {
    return Compiler.compile(
        ModelInput.ofNode(Yaml.parse("w.yaml", model, new Diagnostics()).orElseThrow()));
  }

  private static boolean isOfLoad(Executed statement) {
    return "LoadDimPart".equals(statement.procedure());
  }

  @BeforeEach
  void create() throws SQLException {
    database = TestDatabases.sandbox().newWorkspace();
    database.script(
        "sources", "CREATE TABLE src.Part (Id int); INSERT INTO src.Part VALUES (1), (2);");
  }

  @AfterEach
  void drop() throws SQLException {
    database.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2"})
  void aLostConnectionIsReplacedAndKeepsTheClock(String threads) throws SQLException {
    inject(Outcome.KILL, 1, READS_SOURCE);

    RunResult result = database.run(COMPILED, "--threads", threads, "--retry-wait", "0");

    assertThat(result.failures()).isEmpty();
    assertThat(result.tables().get(0).counts().inserted()).isEqualTo(2);
    assertThat(log()).containsExactly("failed", "succeeded");
    assertThat(database.session().query("SELECT DISTINCT Clock FROM etl.LoadLog;")).hasSize(1);
  }

  @Test
  void aLoadThatCommittedBeforeItsConnectionBrokeCountsOnce() throws SQLException {
    inject(Outcome.KILL, 1, COMMITS);

    assertThat(database.run(COMPILED, "--retry-wait", "0").tables().get(0).counts().inserted())
        .isEqualTo(2);
    assertThat(log()).containsExactly("succeeded");
  }

  @Test
  void retriesAreBounded() throws SQLException {
    inject(Outcome.KILL, 10, READS_SOURCE);

    assertThat(database.run(COMPILED, "--retries", "1", "--retry-wait", "0").exitCode())
        .isEqualTo(1);
    assertThat(log()).containsExactly("failed", "failed");
  }

  @Test
  void aDeadlockIsRetriedAtOnce() throws SQLException {
    RunResult result = runAgainst(new SQLException("Chosen as the victim.", "40001", 1205), 1);

    assertThat(result.failures()).isEmpty();
    assertThat(printed.toString()).contains("retry 1 of 3 in 0.5 s");
    assertThat(log()).containsExactly("failed", "succeeded");
  }

  @Test
  void aPausedDatabaseIsTriedUntilItWakes() throws SQLException {
    assertThat(runAgainst(PAUSED, 3, "--retry-wait", "0").failures()).isEmpty();
    assertThat(log()).containsExactly("failed", "failed", "failed", "succeeded");
  }

  @Test
  void theTimeoutEndsTheWaitForAPausedDatabase() throws SQLException {
    RunResult result = runAgainst(PAUSED, 1, "--retry-wait", "3600", "--timeout", "3");

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(log()).containsExactly("failed");
  }

  /** Loads from a remote source, whose first connections fail. */
  private RunResult runAgainst(SQLException fault, int times, String... args) {
    AtomicInteger calls = new AtomicInteger();
    Servers usual = database.servers(Map.of());
    Servers flaky =
        new Servers(
            usual.warehouse(),
            system -> {
              if (calls.getAndIncrement() < times) {
                throw fault;
              }
              return usual.sources().of(system);
            },
            usual.locator());
    Compilation remote =
        compile(
            MODEL.replace("{table:", "{system: crm, table:") + "systems: {crm: {remote: true}}");
    RunOptions options = RunOptions.parse(args);
    PrintWriter out = new PrintWriter(printed);
    Reporter reporter = Reporter.of(remote.plan(), options, out, out);
    return new Run(remote.plan(), new CompiledScripts(remote), flaky, options, reporter).execute();
  }

  @ParameterizedTest
  @ValueSource(strings = {"FAIL", "CANCEL"})
  void anyOtherFailureIsLoggedOnceAndNotRetried(Outcome fault) throws SQLException {
    inject(fault, 1, READS_SOURCE);

    assertThat(database.run(COMPILED).exitCode()).isEqualTo(1);
    assertThat(log()).containsExactly("failed");
  }

  private void inject(Outcome fault, int times, Predicate<Executed> where) {
    AtomicInteger left = new AtomicInteger(times);
    database
        .sandbox()
        .orElseThrow()
        .onStatement(at -> where.test(at) && left.getAndDecrement() > 0 ? fault : Outcome.CONTINUE);
  }

  private List<String> log() throws SQLException {
    return database.session().query("SELECT Status FROM etl.LoadLog ORDER BY LoadId;").stream()
        .map(row -> row.text(0))
        .toList();
  }
}
