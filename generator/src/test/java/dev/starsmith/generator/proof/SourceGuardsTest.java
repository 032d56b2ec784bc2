package dev.starsmith.generator.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.sandbox.StatementHook;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a source's set-up script does, and the states of a source at which a load stops. */
class SourceGuardsTest {
  private static final String TRACKED = "table: src.A, changes: change_tracking";
  private static final String JOINED =
      "query: 'SELECT a.Id, r.V FROM src.A AS a LEFT JOIN src.R AS r ON r.Id = a.Id',"
          + " where: Id > 0 AND V > 0, tracks: {src.A: Id, src.R: Id}, changes: ";
  private static final String LIVE = "SELECT Id FROM dw.DimA WHERE Id > 0 AND IsDeleted = 0";
  private static final String CAPTURED =
      "SELECT i.capture_instance, k.column_name FROM Erp.cdc.change_tables AS i JOIN"
          + " Erp.cdc.captured_columns AS k ON k.object_id = i.object_id ORDER BY 1, 2";

  private static Bench bench(String system, String source, String... more)
      throws SQLException, IOException {
    Bench bench =
        Bench.inSandbox(
            """
            warehouse: w
            systems: {erp: {%s}}
            dimensions:
              A:
                key: Id
                scd: 1
                columns: {Id: int, V: int}
                source:
                  {system: erp, %s}
              %s
            """
                .formatted(system, source, String.join("", more)));
    bench.sql("CREATE DATABASE Erp;");
    atSource(bench, "CREATE SCHEMA src;");
    atSource(
        bench,
        """
        CREATE TABLE src.A (Serial int IDENTITY, Id int, V int, W int, Essay nvarchar(max), Rv rowversion,
                            PRIMARY KEY (Id));
        CREATE TABLE src.R (Id int PRIMARY KEY, V int, Unread int);
        INSERT src.A (Id, V) VALUES (1, 1), (2, 1), (3, 1);
        INSERT src.R (Id, V) VALUES (1, 1), (2, 1), (3, 1);
        """);
    return bench;
  }

  private static void atSource(Bench bench, String sql) throws SQLException {
    bench.sql("USE Erp;\nGO\n" + sql);
  }

  private static Bench loaded(String system, String source) throws SQLException, IOException {
    Bench bench = bench(system, source);
    bench.setUpFeeds("erp", "Erp");
    bench.capture.catchUp();
    bench.load();
    return bench;
  }

  private static void assertNeedsResync(Bench bench, String change) throws SQLException {
    atSource(bench, change);
    assertThat(bench.run().failures()).as(change).contains("--resync");
    assertThat(bench.run().failures()).as(change).contains("--resync");
    bench.load("--resync", "--allow-mass-delete");
    bench.load();
  }

  @ParameterizedTest
  @ValueSource(strings = {"database: Erp", "remote: true"})
  void trackingThatLostItsHistoryNeedsAResyncThoughNoVersionWasDrawn(String system)
      throws Exception {
    String restart =
        "ALTER TABLE %1$s DISABLE CHANGE_TRACKING;\nGO\nUPDATE %1$s SET V += 1;\nGO\n"
            + "ALTER TABLE %1$s ENABLE CHANGE_TRACKING;";
    for (Map.Entry<String, String> feed :
        Map.of(TRACKED, "src.A", JOINED + "change_tracking", "src.R").entrySet()) {
      try (Bench bench = loaded(system, feed.getKey())) {
        assertNeedsResync(bench, restart.formatted(feed.getValue()));
        assertNeedsResync(bench, restart.formatted(feed.getValue()));
        assertThat(bench.rows("SELECT SUM(V) FROM dw.DimA")).containsExactly("9");
        assertNeedsResync(bench, "TRUNCATE TABLE " + feed.getValue());
        assertThat(bench.rows(LIVE)).isEmpty();
      }
    }
    try (Bench bench = loaded(system, TRACKED)) {
      String refill = "TRUNCATE TABLE src.A; INSERT src.A (Id) VALUES ";
      assertNeedsResync(bench, refill + "(1), (2), (4), (5); DELETE src.A WHERE Id = 5;");
      assertNeedsResync(bench, refill + "(1), (2);");
      assertNeedsResync(bench, refill + "(2);");
      assertThat(bench.rows(LIVE)).containsExactly("2");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT src.A (Id) VALUES (4), (5), (6), (7);",
        "DELETE src.A;",
        "DELETE src.A; INSERT src.A (Id) VALUES (4);",
        "DELETE src.A; INSERT src.A (Id) VALUES (1);"
      })
  void ordinaryChangesAndCleanupRaiseNoAlarm(String change) throws Exception {
    try (Bench bench = loaded("database: Erp", TRACKED)) {
      bench.server().cleanUpChangeTracking("Erp");
      bench.load();
      atSource(bench, change);
      bench.load("--allow-mass-delete");
      bench.server().cleanUpChangeTracking("Erp");
      bench.load();
      bench.sql("USE " + bench.workspace.name() + "; UPDATE etl.TableState SET FeedState = NULL;");
      bench.load();
      assertThat(bench.rows(LIVE + " ORDER BY Id"))
          .isEqualTo(bench.rows("SELECT Id FROM Erp.src.A ORDER BY Id"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cdc", "change_tracking"})
  void aTrackedQuerySeesARowLeaveItsWhere(String changes) throws Exception {
    try (Bench bench = loaded("database: Erp", JOINED + changes)) {
      atSource(bench, "UPDATE src.R SET V = 0 WHERE Id = 2;");
      bench.capture.catchUp();
      bench.load();
      assertThat(bench.rows(LIVE)).containsExactlyInAnyOrder("1", "3");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"database: Erp", "remote: true"})
  void aSecondaryAndAFilteredTableStopTheLoad(String system) throws Exception {
    try (Bench bench = loaded(system, "table: src.A, changes: {rowversion: Rv}")) {
      bench.server().makeSecondary("Erp");
      assertThat(bench.run().failures()).contains("readable secondary", "primary");
    }
    try (Bench bench = loaded(system, JOINED + "change_tracking")) {
      atSource(
          bench,
          """
          CREATE FUNCTION src.MaySee (@Id int) RETURNS TABLE AS RETURN SELECT 1 AS Yes WHERE @Id = 1;
          GO
          CREATE SECURITY POLICY src.Hide ADD FILTER PREDICATE src.MaySee(Id) ON src.R;
          """);
      assertThat(bench.run().failures()).contains("row_security: accept");
    }
  }

  @Test
  void oneInstanceCapturesWhatAllTablesReadAndThePrimaryKey() throws Exception {
    String other =
        "B: {source: {system: erp, table: src.A, where: W > 0, changes: cdc}, key: Serial, scd: 1,"
            + " columns: {Serial: int}}";
    try (Bench bench = bench("database: Erp", "table: src.A, changes: cdc", other)) {
      bench.setUpFeeds("erp", "Erp");
      assertThat(bench.rows(CAPTURED))
          .containsExactly("src_A|Id", "src_A|Serial", "src_A|V", "src_A|W");
    }
    try (Bench bench = loaded("database: Erp", JOINED + "cdc")) {
      assertThat(bench.rows(CAPTURED))
          .containsExactly("src_A|Id", "src_A|V", "src_R|Id", "src_R|V");
    }
    String throughView = "query: 'SELECT Id, V FROM src.Shown', changes: cdc, tracks: {src.R: Id}";
    try (Bench bench = bench("database: Erp", throughView)) {
      atSource(bench, "CREATE VIEW src.Shown AS SELECT Id, Unread AS V FROM src.R;");
      bench.setUpFeeds("erp", "Erp");
      assertThat(bench.rows(CAPTURED)).contains("src_R|Unread");
    }
  }

  @Test
  void aLargeColumnIsCapturedOnlyOnceItsLimitIsLifted() throws Exception {
    try (Bench bench = bench("remote: true", "table: src.A, where: Essay IS NULL, changes: cdc")) {
      assertThatThrownBy(() -> bench.setUpFeeds("erp", "Erp"))
          .hasMessageContainingAll("Essay", "65536", "max text repl size");
      assertThat(bench.rows(CAPTURED)).isEmpty();
      bench.sql("EXEC sp_configure 'max text repl size', -1; RECONFIGURE;");
      bench.setUpFeeds("erp", "Erp");
      assertThat(bench.rows(CAPTURED)).contains("src_A|Essay");
    }
  }

  private static List<String> statementsOf(Bench bench, String script) throws SQLException {
    List<String> run = new ArrayList<>();
    bench
        .server()
        .onStatement(
            statement -> {
              run.add(statement.text().replace(";", "").strip());
              return StatementHook.Outcome.CONTINUE;
            });
    bench.sql(bench.compilation.files().get(script));
    bench.server().onStatement(null);
    return run;
  }

  @Test
  void theRoleMayReadAllThatALoadDoes() throws Exception {
    String others =
        """
        T: {source: {system: erp, table: src.T, changes: temporal}, key: Id, scd: 1, columns: {Id: int}}
          Q: {source: {system: erp, query: 'WITH c AS (SELECT Id FROM Erp.src.R) SELECT Id FROM c'}, key: Id, scd: 1, columns: {Id: int}}
        """;
    try (Bench bench = bench("database: Erp", "table: src.A, changes: cdc", others)) {
      atSource(
          bench,
          """
          CREATE TABLE src.T (Id int PRIMARY KEY, S datetime2 GENERATED ALWAYS AS ROW START,
              E datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (S, E))
          WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past));
          EXEC sys.sp_cdc_enable_db;
          EXEC sys.sp_cdc_enable_table N'src', N'A', @role_name = N'Gate', @captured_column_list = N'Id';
          """);
      assertThat(statementsOf(bench, "sources/erp.sql"))
          .contains(
              "GRANT SELECT ON [src].[R] TO [w_source_reader]",
              "GRANT SELECT ON [src].[Past] TO [w_source_reader]",
              "GRANT VIEW DEFINITION TO [w_source_reader]",
              "ALTER ROLE [Gate] ADD MEMBER [w_source_reader]")
          .noneMatch(each -> each.contains("[c]"));
      assertThat(bench.rows("SELECT role_name FROM Erp.cdc.change_tables"))
          .containsExactly("Gate", "Gate");
    }
  }

  @Test
  void schemasShareAnOwnerOrElseTheLoaderGetsRights() throws Exception {
    String owners = "SELECT DISTINCT principal_id FROM sys.schemas WHERE name IN ('dw', 'etl')";
    String grant = "GRANT SELECT, INSERT, UPDATE, DELETE ON [dw].[DimA] TO [w_loader]";
    for (boolean differ : List.of(false, true)) {
      try (Bench bench = bench("database: Erp", "table: src.A")) {
        bench.sql(
            "USE %s; CREATE ROLE Analysts;\nGO\nCREATE SCHEMA dw AUTHORIZATION Analysts;\nGO\n%s"
                .formatted(bench.workspace.name(), differ ? "CREATE SCHEMA etl;" : ""));
        bench.load();
        assertThat(bench.rows(owners)).hasSize(differ ? 2 : 1);
        assertThat(statementsOf(bench, "grants.sql").contains(grant)).isEqualTo(differ);
      }
    }
  }
}
