package dev.starsmith.generator.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.cli.Call;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.model.Environment;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Models;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.jdbc.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTest {
  private static final String MODEL =
      """
      warehouse: port
      dimensions:
        Dock:
          source: {table: src.Dock, changes: {watermark: Stamp}}
          key: Code
          scd: 1
          columns: {Code: varchar(8), Depth: int}
      """;
  private static final String SOURCE =
      """
      CREATE TABLE src.Dock (Code varchar(8) NOT NULL PRIMARY KEY, Depth int, Stamp datetime2, Tag uniqueidentifier);
      """;

  private static ModelInput input(String yaml) throws SQLException {
    return Models.input(yaml).with(TestDatabases.sets());
  }

  private static String report(Workspace database, ModelInput model) throws SQLException {
    Warehouse warehouse = Compiler.plan(model, new Diagnostics());
    Environment environment =
        warehouse.model().environments().stream().findFirst().orElse(Doctor.UNBOUND);
    return Doctor.examine(warehouse, environment, null, database.servers(Map.of())).stream()
        .map(each -> each.level() + " " + each.text() + " -> " + each.cure())
        .collect(Collectors.joining("\n"));
  }

  @Test
  void changesNothingAndItsCureWorks() throws SQLException {
    try (Workspace database = TestDatabases.fresh()) {
      database.script("source", SOURCE);
      String objects = "SELECT COUNT(*) FROM sys.objects;";
      List<Row> before = database.session().query(objects);
      String cure = "CREATE INDEX [IX_Dock_Stamp] ON [src].[Dock] ([Stamp]);";
      assertThat(report(database, input(MODEL)).toLowerCase(Locale.ROOT))
          .contains(
              "no warehouse is deployed",
              "0 of 1 table(s) are locked",
              cure.toLowerCase(Locale.ROOT))
          .doesNotContain("fail", "not checked");
      assertThat(database.session().query(objects)).isEqualTo(before);

      database.script("cure", cure);
      assertThat(database.run(Compiler.compile(input(MODEL))).exitCode()).isZero();
      assertThat(report(database, input(MODEL)))
          .contains("OK This model is deployed", "OK An index serves");
      assertThat(report(database, input(MODEL.replace("scd: 1", "scd: 2"))))
          .contains("WARN Another model");
    }
  }

  @Test
  void namesEveryDepartureFromTheLock() throws SQLException {
    try (Workspace database = TestDatabases.fresh()) {
      database.script("source", SOURCE.replace("varchar(8)", "int"));
      ModelInput locked = database.locked(input(MODEL.replace("varchar(8)", "int")), Map.of());
      assertThat(report(database, locked))
          .contains("1 of 1 table(s) are locked")
          .doesNotContain("FAIL");
      database.script(
          "drift",
          "DROP TABLE src.Dock;\nGO\nCREATE TABLE src.Dock (Code int NULL, Depth bigint, Stamp datetime2);");
      assertThat(report(database, locked))
          .contains(
              "FAIL DimDock: Depth is bigint, and was locked as int",
              "FAIL DimDock: Code may be NULL",
              "FAIL DimDock: the unique index on");
    }
  }

  @Test
  void findsSourcesThatAreMissingOrDoNotConvert() throws SQLException {
    try (Workspace database = TestDatabases.fresh()) {
      database.script(
          "source", SOURCE.replace("varchar(8)", "varchar(8) COLLATE Latin1_General_CS_AS"));
      assertThat(report(database, input(MODEL.replace("src.Dock", "src.Pier"))))
          .contains("FAIL src.Pier does not exist");
      assertThat(report(database, input(MODEL.replace("Depth: int", "Tag: int"))))
          .contains("FAIL DimDock: Tag is uniqueidentifier", "keeps values of the key Code apart");
      String elsewhere =
          MODEL.replace("{table:", "{system: far, table:") + "systems: {far: {database: nowhere}}";
      assertThat(report(database, input(elsewhere)))
          .contains("FAIL It cannot be reached", "nowhere");
    }
  }

  @Test
  void checksTheDatabasesOfAnEnvironment() throws SQLException {
    try (Workspace database = TestDatabases.fresh()) {
      database.script("source", SOURCE);
      String model =
          MODEL.replace("{table:", "{system: erp, table:")
              + "systems: {erp: {}}\nenvironments: {prod: {erp: %s}}";
      assertThat(report(database, input(model.formatted(database.name()))))
          .contains("OK Each value", "WARN No index")
          .doesNotContain("FAIL", "Not checked");
      assertThat(report(database, input(model.formatted("nowhere"))))
          .contains("FAIL The server has no database nowhere");
    }
  }

  @Test
  void aFeedThatIsOffFailsUntilItsScriptHasRun() throws SQLException {
    ModelInput model =
        Models.input(
            """
        warehouse: port
        dimensions:
          A: {source: {table: src.A, changes: cdc}, key: Id, scd: 1, columns: {Id: int}}
          B: {source: {table: src.B, changes: change_tracking}, key: Id, scd: 1, columns: {Id: int}}
          C: {source: {table: src.C, changes: temporal}, key: Id, scd: 1, columns: {Id: int}}
        """);
    try (Workspace database = TestDatabases.sandbox().newWorkspace()) {
      database.script(
          "source",
          """
          CREATE TABLE src.A (Id int PRIMARY KEY);
          CREATE TABLE src.B (Id int PRIMARY KEY);
          CREATE TABLE src.C (
              Id int PRIMARY KEY, Since datetime2 GENERATED ALWAYS AS ROW START,
              Until datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (Since, Until));
          ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 120;
          """);
      assertThat(report(database, model))
          .contains(
              "FAIL The compatibility level is 120",
              "WARN READ_COMMITTED_SNAPSHOT is off",
              "FAIL DimA: CDC is not enabled",
              "FAIL DimB: Change Tracking is off",
              "FAIL DimC: src.C is not system-versioned");
      database.script(
          "cures",
          """
          ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 130;
          ALTER DATABASE CURRENT SET READ_COMMITTED_SNAPSHOT ON;
          ALTER TABLE src.C SET (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past));
          """);
      for (Map.Entry<String, String> file : Compiler.compile(model).files().entrySet()) {
        if (file.getKey().startsWith("sources/")) {
          database.script(file.getKey(), file.getValue());
        }
      }
      assertThat(report(database, model))
          .contains(
              "OK Each feed is on",
              "OK SQL Server Agent is running",
              "No index of src.C starts with Since")
          .doesNotContain("FAIL", "Not checked", "SNAPSHOT is off");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "12.0.6024.0, 3, true",
    "13.0.1601.5, 2, true",
    "13.0.4001.0, 4, false",
    "12.0.2000.8, 5, false",
    "16.0.1000.6, 3, false"
  })
  void azureIsNeverTooOld(String version, long engine, boolean isTooOld) {
    assertThat(new Host(version, "", engine, "w", 130, true, "", "", true).isTooOld())
        .isEqualTo(isTooOld);
  }

  @Test
  void theCommandPrintsCuresAndExitsOneOnAFailure() throws SQLException {
    try (Workspace database = TestDatabases.sandbox().newWorkspace()) {
      Call call =
          Call.of(
              "doctor",
              "../model/retail.yaml",
              "--url",
              database.sandbox().orElseThrow().url(),
              "--set",
              "target=babelfish");
      assertThat(call.exit()).isEqualTo(1);
      assertThat(call.out())
          .contains(
              "  FAIL  The server is", "Write `target: sqlserver`.", "1 failure(s), 0 warning(s).");
    }
  }
}
