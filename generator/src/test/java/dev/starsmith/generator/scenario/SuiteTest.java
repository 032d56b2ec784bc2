package dev.starsmith.generator.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.scenario.Outcome.Status;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuiteTest {

  private static final String TOWNS =
      """
      scenario: A move opens a version
      steps:
        - model:
            warehouse: shop
            dimensions:
              Customer:
                source: {table: nowhere.Customer}
                key: Id
                scd: 2
                columns: {Id: int, Town: nvarchar(20)}
        - given: Customer
          rows: [{Id: 1, Town: Oslo}]
        - load: 2024-01-01
        - given: customer
          rows: [{id: 1, Town: Bergen}]
        - load: 2024-02-01
          with: [only=Customer, threads=2]
        - expect: SELECT Town, ValidTo FROM dw.DimCustomer WHERE Id = 1 ORDER BY ValidFrom
          rows: [[Oslo, 2024-02-01], [Bergen, 9999-12-31]]
      """;
  private static final String CSV =
      """
      scenario: CSV
      steps:
        - sql: CREATE TABLE src.T (Id int IDENTITY, Name nvarchar(20), Price money, Seen date);
        - {insert: src.T, file: t.csv}
        - expect: SELECT Id, Name, Price, Seen FROM src.T ORDER BY Id
          rows: [[1, "é, b;c", 1.5, 2024-03-31], [7, "null", ~, null]]
      """;
  private static final String BAD_MODEL =
      "scenario: s\nsteps:\n  - model: {warehouse: w, dimensons: {}}\n";

  @TempDir Path folder;

  private Scenario read(String text) throws IOException {
    Diagnostics diagnostics = new Diagnostics();
    List<Scenario> found =
        ScenarioFiles.read(Files.writeString(folder.resolve("s.yaml"), text), diagnostics);
    assertThat(diagnostics.toString()).isEmpty();
    return found.get(0);
  }

  private Outcome play(String text, ScenarioCheck... checks) throws IOException, SQLException {
    return new Suite(TestDatabases.engine(), TestDatabases.sets(), null, List.of(checks))
        .run(read(text));
  }

  private void assertPasses(String text) throws IOException, SQLException {
    assertThat(play(text)).isEqualTo(new Outcome(Status.PASSED, ""));
  }

  private void assertFails(String text, String... words) throws IOException, SQLException {
    Outcome outcome = play(text);
    assertThat(outcome.status()).isEqualTo(Status.FAILED);
    assertThat(outcome.reason()).contains(words);
  }

  @Test
  void oneWrongCellFailsWithADiff() throws Exception {
    List<Scenario> scenarios = List.of(read(TOWNS), read(TOWNS.replace("[Oslo, 2", "[oslo, 2")));
    StringWriter out = new StringWriter();
    Suite suite =
        new Suite(TestDatabases.engine(), TestDatabases.sets(), folder.resolve("sql"), List.of());

    assertThat(suite.run(scenarios, new PrintWriter(out))).isFalse();

    assertThat(out.toString())
        .contains(
            "s.yaml:18: the rows differ", "- [oslo, 2024-02-01]", "+ [Oslo, 2024-02-01T00:00:00]")
        .endsWith("1 passed, 1 failed" + System.lineSeparator());
    assertThat(folder.resolve("sql/1-s/1/deploy.sql")).isNotEmptyFile();
  }

  @Test
  void aCheckSeesTheWarehouseAndCanFailTheScenario() throws Exception {
    ScenarioCheck check =
        (deployed, workspace) -> {
          int rows = workspace.session().query("SELECT Id FROM dw.DimCustomer;").size();
          throw new ScenarioFailure(deployed.plan().warehouse() + " has " + rows);
        };
    assertThat(play(TOWNS, check)).isEqualTo(new Outcome(Status.FAILED, "shop has 3"));
  }

  @Test
  void failsHasToBeMetExactly() throws Exception {
    assertPasses(TOWNS + "  - {load: 2023-01-01, fails: [CLOCK]}\n");
    assertFails(TOWNS + "  - {load: 2023-01-01, fails: [clock, resync]}\n", "without [resync]");
    assertFails(TOWNS + "  - {load: 2024-03-01, fails: [clock]}\n", "succeeded, but must fail");
  }

  @Test
  void aBadModelFailsTheNextLoadOrElseTheScenario() throws Exception {
    assertPasses(BAD_MODEL + "  - {load: now, fails: dimensons}\n");
    assertFails(BAD_MODEL + "  - load: now\n", "dimensons");
    assertFails(BAD_MODEL, "no load follows", "dimensons");
  }

  @Test
  void aGivenColumnMustBeOneThatTheModelReads() throws Exception {
    assertFails(TOWNS.replace("Town: Oslo", "Twon: Oslo"), "s.yaml:12:", "did you mean 'Town'");
  }

  @Test
  void namesTheLineOfAFailedStatement() throws Exception {
    assertFails(
        "scenario: s\nsteps:\n  - sql: |\n      SELECT 1;\n      GO\n      SELECT 2;\n      THROW 51000, 'boom', 1;\n",
        "s.yaml:7: boom");
  }

  @Test
  void noFailsAcceptsWhatTheSandboxDoesNotKnow() throws Exception {
    Scenario scenario = read("scenario: s\nsteps:\n  - {sql: DBCC CHECKDB, fails: DBCC}\n");
    assertThat(
            new Suite(TestDatabases.sandbox(), List.of(), null, List.of()).run(scenario).status())
        .isEqualTo(Status.UNSUPPORTED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Id,Name,Price,Seen\n1,\"é, b;c\",1.5,2024-03-31\n7,null,,",
        "\uFEFF\"ID\";seen; name ;PRICE;\r\n\r\n1;2024-03-31 00:00:00;\"é, b;c\";1.50;\r\n;;;;\r\n7;;null;;\r\n",
        "Id\tName\tPrice\tSeen\n1\té, b;c\t1.5\t20240331\n7\tnull\t\t\n\n"
      })
  void readsOrdinaryCsvFiles(String text) throws Exception {
    Files.writeString(folder.resolve("t.csv"), text);
    assertPasses(CSV);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Id;Price/1;1,5    | t.csv:2: Price takes a number
          Id,Name/1,a,b     | t.csv:2: the row has 3 cells
          Id,Name/1         | t.csv:2: the row has 1 cells
          Id;Nmae/1;a       | did you mean 'Name'
          Id,id/1,2         | twice
          /                 | has no header
          Id,Name/1,é       | is not UTF-8
          """)
  void refusesACsvFileThatItWouldMisread(String text, String message) throws Exception {
    Files.writeString(
        folder.resolve("t.csv"), text.replace('/', '\n'), StandardCharsets.ISO_8859_1);
    assertFails(CSV, message);
  }

  @Test
  void dropsOnlyTheDatabasesThatItCreated() throws Exception {
    TestDatabases.assumeServer("dropping databases");
    try (Workspace other = TestDatabases.fresh()) {
      String made = other.name() + "_made";
      assertPasses(
          """
          scenario: s
          steps:
            - sql: CREATE DATABASE [%s];
            - sql: USE %s;
            - sql: CREATE TABLE src.BackHome (Id int);
            - {sql: CREATE DATABASE %s, fails: exists}
          """
              .formatted(made, made, other.name()));
      String names = "SELECT name FROM sys.databases WHERE name LIKE '" + other.name() + "%';";
      assertThat(other.session().query(names))
          .extracting(row -> row.text(0))
          .containsExactly(other.name());
    }
  }

  @Test
  void findsFeaturesInCodeButNotInTextOrNames() {
    assertThat(Feature.usedBy("EXEC sys.sp_cdc_enable_db; MERGE t USING [a]]b] ON 1 = 1"))
        .containsExactly(Feature.CDC, Feature.BRACKET_IN_NAME, Feature.MERGE);
    assertThat(Feature.usedBy("SELECT [Merge], 'sp_cdc_x ]]' /* MERGE t */ OPTION (MERGE JOIN)"))
        .isEmpty();
  }
}
