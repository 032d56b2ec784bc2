package dev.starsmith.generator.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Disturbs the generated runner's process in the middle of a load, which a row lock holds still.
 * The warehouse must end as after an undisturbed run.
 */
@Timeout(300)
class ServerFaultsTest {

  /** Babelfish shares locks among databases, so this warehouse has a control schema of its own. */
  private static final String MODEL =
      """
      warehouse: faults
      control_schema: faults
      systems: {crm: {remote: true}}
      dimensions:
        Customer:
          source: {table: src.Customer}
          key: [Id]
          scd: 2
          columns: {Id: int, Town: nvarchar(8)}
      facts:
        Sales:
          kind: transaction
          source: {system: crm, table: src.Fragile, changes: {watermark: SoldAt}}
          grain: [Id]
          columns: {Id: int, Amount: int, SoldAt: datetime2}
          references:
            Customer: {dimension: Customer, from: CustomerId}
      """;

  private static final String SOURCES =
      """
      CREATE TABLE src.Customer (Id int, Town nvarchar(8));
      CREATE TABLE src.Sale (Id int PRIMARY KEY, CustomerId int, Parts int, SoldAt datetime2);
      INSERT INTO src.Customer VALUES (1, N'Oslo'), (2, N'Rome');
      INSERT INTO src.Sale VALUES (0, 1, 1, '2024-01-01');
      GO
      CREATE VIEW src.Fragile AS SELECT Id, CustomerId, 100 / Parts AS Amount, SoldAt FROM src.Sale;
      """;

  /** New York, the runner's zone, skips the time of these sales. */
  private static final String CHANGES =
      """
      UPDATE src.Customer SET Town = N'Bergen' WHERE Id = 1;
      INSERT INTO src.Customer VALUES (3, N'Lima');
      DECLARE @Rows int = 1;
      WHILE @Rows < 8192
      BEGIN
        INSERT INTO src.Sale
        SELECT Id + @Rows, Id % 3 + 1, 2,
            CAST(CASE WHEN Id % 100 = 0 THEN '2024-03-10T02:30:00' ELSE '2024-03-01' END AS datetime2)
        FROM src.Sale;
        SET @Rows = @Rows * 2;
      END;
      """;

  private static final String[] SECOND_RUN = {"--at", "2024-04-01"};

  @TempDir static Path path;
  private static OutputFolder folder;
  private static List<String> undisturbed;

  private final List<Process> processes = new ArrayList<>();
  private Workspace database;
  private Session blocker;

  @BeforeAll
  static void runUndisturbed() throws Exception {
    TestDatabases.assumeServer("faults in the runner's process and connections");
    folder = OutputFolder.generate(path, MODEL);
    try (Workspace calm = changedWarehouse()) {
      assertThat(calm.run(folder.compilation(), SECOND_RUN).failures()).isEmpty();
      undisturbed = rows(calm);
      assertThat(undisturbed).hasSizeGreaterThan(8192);
    }
  }

  @BeforeEach
  void create() throws SQLException {
    database = changedWarehouse();
    blocker = database.open(database.name());
  }

  @AfterEach
  void drop() throws SQLException {
    processes.forEach(Process::destroyForcibly);
    database.close();
  }

  @Test
  void aKilledRunnerLeavesWorkThatTheNextRunFinishes() throws Exception {
    startAndHold().destroyForcibly().waitFor();
    release();
    assertRerunHeals();
  }

  @Test
  void anInterruptedRunnerClosesItsOwnLogRow() throws Exception {
    Process runner = startAndHold();
    runner.destroy();
    runner.waitFor();

    assertThat(log(runner)).contains("interrupted", "0 loaded, 1 failed, 1 skipped");
    assertThat(logRows("running")).isZero();
    assertThat(logRows("failed")).isEqualTo(1);
    release();
    assertRerunHeals();
  }

  @Test
  void aTimeoutStopsTheTable() throws Exception {
    hold();
    Process runner = start("--timeout", "2");

    assertThat(runner.waitFor()).isEqualTo(1);
    assertThat(log(runner)).contains("timeout of 2 s");
    assertThat(logRows("running")).isZero();
    release();
    assertRerunHeals();
  }

  @Test
  void aKilledConnectionIsReplacedWithinTheRun() throws Exception {
    assertSurvivesKill(startAndHold());
  }

  @Test
  void aKilledWorkerConnectionIsReplacedWithinAParallelRun() throws Exception {
    assertSurvivesKill(startAndHold("--threads", "2"));
  }

  @Test
  void aSecondRunnerIsRefusedOrWaits() throws Exception {
    Process first = startAndHold();
    Process refused = start("--wait", "0");
    assertThat(refused.waitFor()).isEqualTo(1);
    assertThat(log(refused)).containsIgnoringCase("another run");
    assertThat(logRows("running")).isEqualTo(1);

    Process waiting = start("--wait", "200");
    await(() -> blockedSessions().size() == 2);
    release();

    assertThat(first.waitFor()).as(log(first)).isZero();
    assertThat(waiting.waitFor()).as(log(waiting)).isZero();
    assertUndisturbed();
  }

  @Test
  void aCopyThatBreaksHalfWayLoadsNothing() throws Exception {
    database.script("break", "UPDATE src.Sale SET Parts = 0 WHERE Id = 8000;");
    Process runner = start();

    assertThat(runner.waitFor()).isEqualTo(1);
    assertThat(log(runner)).containsPattern("FAILED: .*\\.sql:\\d+: .* by zero");
    assertThat(database.session().query("SELECT Id FROM dw.FactSales;")).hasSize(1);
    assertThat(logRows("failed")).isEqualTo(1);
    database.script("mend", "UPDATE src.Sale SET Parts = 2 WHERE Id = 8000;");
    assertRerunHeals();
  }

  private void assertSurvivesKill(Process runner) throws Exception {
    database.session().execute("KILL " + blockedSessions().get(0).number(0) + ";");
    await(() -> log(runner).contains("retry 1") || !runner.isAlive());
    release();

    assertThat(runner.waitFor()).as(log(runner)).isZero();
    assertThat(logRows("failed")).isEqualTo(1);
    assertUndisturbed();
  }

  private static Workspace changedWarehouse() throws SQLException {
    Workspace workspace = TestDatabases.fresh();
    workspace.script("sources", SOURCES);
    assertThat(workspace.run(folder.compilation(), "--at", "2024-02-01").failures()).isEmpty();
    workspace.script("changes", CHANGES);
    return workspace;
  }

  private static List<String> rows(Workspace workspace) throws SQLException {
    String queries =
        """
        SELECT Id, Town, ValidFrom, ValidTo, IsCurrent, IsDeleted FROM dw.DimCustomer ORDER BY Id, ValidFrom;
        SELECT f.Id, f.Amount, f.SoldAt, c.Id, c.ValidFrom
        FROM dw.FactSales AS f JOIN dw.DimCustomer AS c ON c.CustomerKey = f.CustomerKey ORDER BY f.Id;
        """;
    return workspace.session().tables(queries).stream()
        .flatMap(table -> table.lines().stream())
        .toList();
  }

  private Process startAndHold(String... args) throws Exception {
    hold();
    Process runner = start(args);
    await(() -> (logRows("running") == 1 && !blockedSessions().isEmpty()) || !runner.isAlive());
    assertThat(runner.isAlive()).as(log(runner)).isTrue();
    return runner;
  }

  private void hold() throws SQLException {
    blocker.execute("BEGIN TRANSACTION; UPDATE dw.DimCustomer SET Town = Town WHERE Id = 1;");
  }

  private void release() throws SQLException {
    blocker.execute("ROLLBACK TRANSACTION;");
  }

  /** Only this test's runners can be waiting in its database. */
  private List<Row> blockedSessions() throws SQLException {
    String blocked =
        database.kind() == Engine.Kind.BABELFISH
            ? "sys.dm_exec_sessions WHERE cardinality(pg_blocking_pids(session_id)) > 0"
            : "sys.dm_exec_requests WHERE blocking_session_id <> 0";
    return database
        .session()
        .query("SELECT session_id FROM " + blocked + " AND database_id = DB_ID();");
  }

  private Process start(String... args) throws IOException {
    Map<String, String> environment = new HashMap<>(database.endpoint().environment("STARSMITH"));
    environment.putAll(database.endpoint().environment("STARSMITH_CRM"));
    List<String> all = new ArrayList<>(List.of(SECOND_RUN));
    all.addAll(List.of(args));
    Process process =
        folder.start(environment, logFile(processes.size()), all.toArray(String[]::new));
    processes.add(process);
    return process;
  }

  private String log(Process process) throws IOException {
    return Files.readString(logFile(processes.indexOf(process)));
  }

  private Path logFile(int process) {
    return path.resolve(database.name() + "-" + process + ".log");
  }

  private int logRows(String status) throws SQLException {
    return database
        .session()
        .query("SELECT LoadId FROM faults.LoadLog WHERE Status = '" + status + "';")
        .size();
  }

  private void assertRerunHeals() throws Exception {
    Process rerun = start();
    assertThat(rerun.waitFor()).as(log(rerun)).isZero();
    assertUndisturbed();
  }

  private void assertUndisturbed() throws SQLException {
    assertThat(rows(database)).isEqualTo(undisturbed);
    assertThat(logRows("running")).isZero();
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(100);
    }
  }
}
