package dev.starsmith.generator.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.cli.Call;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several releases in a row, planned with no server and run as sqlcmd would run them. */
class LineageScriptsTest {
  private static final String MODEL =
      """
      warehouse: w
      dimensions:
        Shop:
          source: {table: src.Shop, changes: {watermark: M}}
          key: Id
          scd: 2
          columns: {Id: int, Size: int, %s}
      """;
  private static final String TOWN = "Town: varchar(10)";
  private static final String CITY = "City: {type: varchar(10), from: Town, renamed_from: Town}";
  private static final String HISTORY = "SELECT %s FROM dw.DimShop WHERE Id = 1 ORDER BY ValidFrom";

  @TempDir Path folder;
  private String manifest = "";

  /** Writes a migration into an output folder, and returns its own. */
  private Path migrate(String columns, String out, String... more)
      throws IOException, SQLException {
    Path model = Files.writeString(folder.resolve("model.yaml"), MODEL.formatted(columns));
    Path from = Files.writeString(folder.resolve("manifest.json"), manifest);
    List<Object> args =
        new ArrayList<>(List.of("migrate", model, "--from", from, "--out", folder.resolve(out)));
    args.addAll(List.of(more));
    TestDatabases.sets().forEach(set -> args.addAll(List.of("--set", set)));
    Call call = Call.of(args.toArray());
    assertThat(call.exit()).as(call.err()).isZero();
    String summary = call.out().replaceFirst("(?s).*Review (.*) and the scripts.*", "$1");
    return Path.of(summary).resolveSibling("");
  }

  private void release(Workspace database, String columns, String... more) throws Exception {
    Path scripts = migrate(columns, "out", more);
    database.script("upgrade", Files.readString(scripts.resolve("upgrade.sql")));
    try (Stream<Path> files = Files.list(scripts)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".backfill.sql")).toList()) {
        database.script("backfill", Files.readString(file));
      }
    }
    database.script("load", "EXEC etl.LoadAll; EXEC etl.Audit @Throw = 1;");
    manifest = Models.compile(MODEL.formatted(columns)).files().get("manifest.json");
  }

  private Workspace withHistory() throws SQLException {
    Workspace database = TestDatabases.fresh();
    database.script(
        "source",
        "CREATE TABLE src.Shop (Id int, Size int, Town varchar(10), M datetime2);"
            + " INSERT src.Shop VALUES (1, 1, 'Oslo', '2023-01-01');");
    var files = Models.compile(MODEL.formatted(TOWN)).files();
    database.script("deploy", files.get("deploy.sql"));
    database.script(
        "load", "EXEC etl.LoadAll; UPDATE src.Shop SET Town = 'Bergen'; EXEC etl.LoadAll;");
    manifest = files.get("manifest.json");
    return database;
  }

  /** Runs an upgrade that fails, on a connection that then ends, as sqlcmd's does. */
  private static void assertStops(Workspace database, Path scripts, String words)
      throws IOException, SQLException {
    String upgrade = Files.readString(scripts.resolve("upgrade.sql"));
    try (var session = database.open(database.name())) {
      assertThatThrownBy(() -> session.runScript("upgrade", upgrade)).hasMessageContaining(words);
    }
  }

  @Test
  void theFoldersOfEarlierMigrationsCarryTheLineage() throws Exception {
    try (Workspace database = withHistory()) {
      release(database, CITY);
      assertStops(database, migrate(TOWN, "elsewhere"), "migrate --url");
      release(database, TOWN);
      assertThat(Models.rows(database, HISTORY.formatted("Town")))
          .containsExactly("[Oslo]", "[Bergen]");

      release(database, "");
      String overwritten = "Town: {type: varchar(10), scd: 1}";
      assertStops(database, migrate(overwritten, "elsewhere"), "migrate --url");
      assertStops(database, migrate(overwritten, "out"), "Town changes from type 2 to type 1");

      release(database, TOWN);
      release(database, "Town: {type: varchar(10), from: UPPER(Town)}", "--restate", "Shop.Town");
      assertThat(Models.rows(database, HISTORY.formatted("Town")))
          .containsExactly("[Oslo]", "[BERGEN]");
    }
  }

  @Test
  void aRenameThatFormatOneDidNotRecordIsUndone() throws Exception {
    try (Workspace database = withHistory()) {
      release(database, CITY);
      database.script("forget", "DELETE FROM etl.Lineage;");
      Models.load(database, Models.compile(MODEL.formatted(TOWN)), "--migrate");
      assertThat(Models.rows(database, HISTORY.formatted("Town")))
          .containsExactly("[Oslo]", "[Bergen]");
    }
  }
}
