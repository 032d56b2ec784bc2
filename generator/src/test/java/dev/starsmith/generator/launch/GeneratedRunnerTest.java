package dev.starsmith.generator.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.FolderScripts;
import dev.starsmith.runner.Load;
import dev.starsmith.runner.Plan;
import dev.starsmith.runner.Reporter;
import dev.starsmith.runner.Run;
import dev.starsmith.runner.RunOptions;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.TableResult;
import dev.starsmith.runner.TableResult.Counts;
import dev.starsmith.runner.TableResult.Status;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads a warehouse with the plan of the compiled runner class and the files of its folder. */
class GeneratedRunnerTest {

  private static final String MODEL =
      """
      warehouse: shop
      systems: {crm: {remote: true}}
      dimensions:
        Customer:
          source: {table: src.Customer}
          key: [Id]
          scd: 2
          columns: {Id: int, Town: nvarchar(8)}
        Part:
          source: {table: src.Part}
          key: [Id]
          scd: 1
          columns: {Id: int, Label: nvarchar(8)}
      facts:
        Sales:
          kind: transaction
          source: {system: crm, table: src.Sale}
          deletes: remove
          grain: [Id]
          columns: {Id: int}
          references:
            Customer: {dimension: Customer, from: CustomerId}
      """;

  private final StringWriter out = new StringWriter();

  @TempDir Path path;
  private Workspace database;
  private OutputFolder folder;

  @BeforeEach
  void create() throws Exception {
    database = TestDatabases.fresh();
    database.script(
        "sources",
        """
        CREATE TABLE src.Customer (Id int, Town nvarchar(50));
        CREATE TABLE src.Part (Id int, Label nvarchar(8));
        CREATE TABLE src.Sale (Id int, CustomerId int, Amount money);
        INSERT INTO src.Customer VALUES (1, N'Oslo'), (2, N'Rome');
        INSERT INTO src.Part VALUES (1, N'bolt');
        INSERT INTO src.Sale VALUES (1, 1, 10), (2, 1, 20), (3, 2, 30);
        """);
    folder = OutputFolder.generate(path, MODEL);
  }

  @AfterEach
  void drop() throws SQLException {
    database.close();
  }

  @Test
  void deploysOnceAndCountsEachLoad() throws Exception {
    assertThat(run().scripts()).containsExactly("deploy.sql");
    assertThat(out.toString())
        .containsPattern("DimCustomer +2 +0 +0 +0 +0 ")
        .containsPattern("FactSales +3 +0 +0 +0 +0 ")
        .contains("copied 3 rows from crm", "3 loaded, 0 failed, 0 skipped");

    database.script("change", "DELETE FROM src.Sale WHERE Id = 3;");
    RunResult again = run("--threads", "3");

    assertThat(again.scripts()).isEmpty();
    assertThat(again.tables())
        .extracting(TableResult::counts)
        .containsExactly(Counts.NONE, Counts.NONE, new Counts(0, 0, 0, 1, 0));
    assertThat(number("SELECT COUNT(*) FROM dw.FactSales")).isEqualTo(2);
  }

  @Test
  void refusesATamperedFileBeforeAnythingRuns() throws Exception {
    Load sales = folder.plan().loads().get(2);
    String extract = sales.transfer().extract().path();
    Files.writeString(path.resolve(extract), "-- edited\n", StandardOpenOption.APPEND);

    RunResult result = run();

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.error()).startsWith(extract + " has changed");
    assertThat(number("SELECT OBJECT_ID(N'etl.Manifest')")).isZero();
  }

  @Test
  void skipsTheDependentsOfAFailedTableAndLoadsTheRest() throws Exception {
    database.script("change", "UPDATE src.Customer SET Town = N'Llanfairpwll' WHERE Id = 2;");

    RunResult result = run();

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.tables())
        .extracting(TableResult::status)
        .containsExactly(Status.FAILED, Status.SUCCEEDED, Status.SKIPPED);
    TableResult failed = result.tables().get(0);
    assertThat(failed.message()).startsWith(failed.load().file() + ":").contains("Town");
    assertThat(number("SELECT COUNT(*) FROM etl.LoadLog WHERE Status = 'failed'")).isEqualTo(1);
  }

  @Test
  void namesTheFileAndLineOfAServerError() throws Exception {
    database.script("change", "DROP TABLE src.Part;");

    TableResult failed = run("--only", "Part").tables().get(0);

    if (database.kind() == Engine.Kind.BABELFISH) {
      assertThat(failed.message())
          .startsWith(failed.load().file() + ": ")
          .contains("does not exist");
      return;
    }
    Matcher place = Pattern.compile("(.*?):(\\d+): ").matcher(failed.message());
    assertThat(place.lookingAt()).as(failed.message()).isTrue();
    // The check before the read meets the fault, and it is no part of the load's own file.
    assertThat(place.group(1)).isEqualTo("deploy.sql");
    List<String> lines = Files.readAllLines(path.resolve(place.group(1)));
    String rest =
        String.join("\n", lines.subList(Integer.parseInt(place.group(2)) - 1, lines.size()));
    assertThat(rest.substring(0, rest.indexOf(';'))).as(failed.message()).contains("[src].[Part]");
  }

  @Test
  void aDryRunChangesNothingAndCanSpeakJson() throws Exception {
    RunOptions options = RunOptions.parse("--dry-run", "--json", "--only", "sales");
    run(options, new PrintWriter(new StringWriter()));

    JsonObject json = JsonParser.parseString(out.toString()).getAsJsonObject();
    assertThat(json.get("scripts").toString()).isEqualTo("[\"deploy.sql\"]");
    assertThat(json.getAsJsonArray("tables"))
        .singleElement()
        .asString()
        .contains("FactSales", "planned");
    assertThat(number("SELECT OBJECT_ID(N'etl.Manifest')")).isZero();
  }

  @Test
  void deploysAgainWhenOnlyTheScriptsDifferAndRefusesANewerFormat() throws Exception {
    run();
    database.script("change", "UPDATE etl.Manifest SET ScriptsHash = REPLICATE('0', 64);");
    assertThat(run().scripts()).containsExactly("deploy.sql");
    assertThat(run().scripts()).isEmpty();

    database.script("change", "UPDATE etl.Manifest SET FormatVersion = FormatVersion + 1;");
    assertThat(run().error()).contains("Use a newer release");
  }

  @Test
  void migratesOnlyWhenAskedAndOnlyFromItsFolder() throws Exception {
    run();
    String deployed = database.session().query("SELECT Model FROM etl.Manifest;").get(0).text(0);
    folder = OutputFolder.generate(path, MODEL.replace("{Id: int}", "{Id: int, Amount: money}"));
    assertThat(run().error()).contains("upgrade.sql", "--migrate");
    assertThat(run("--migrate").error()).contains("SHA256SUMS is missing");

    Map<String, String> migration = Compiler.migrate(deployed, folder.compilation());
    folder.write(migration);
    assertThat(run("--migrate", "--dry-run").exitCode()).isZero();
    assertThat(out.toString()).contains("Would run migrations/", "Amount");
    assertThat(number("SELECT COUNT(*) FROM etl.Manifest")).isEqualTo(1);

    assertThat(run("--migrate").failures()).isEmpty();
    assertThat(number("SELECT SUM(Amount) FROM dw.FactSales")).isEqualTo(60);
    assertThat(number("SELECT COUNT(*) FROM etl.Backfill WHERE Status = 'done'")).isEqualTo(1);
  }

  private RunResult run(String... args) throws Exception {
    return run(RunOptions.parse(args), new PrintWriter(out));
  }

  private RunResult run(RunOptions options, PrintWriter err) throws Exception {
    Plan plan = folder.plan();
    Reporter reporter = Reporter.of(plan, options, new PrintWriter(out), err);
    return new Run(plan, new FolderScripts(path), database.servers(Map.of()), options, reporter)
        .execute();
  }

  private long number(String query) throws SQLException {
    return database.session().query(query).get(0).number(0);
  }
}
