package dev.starsmith.generator.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.cli.Main;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code starsmith migrate}, and its scripts run as a DBA would run them. */
class MigrateCommandTest {
  private static final String MODEL =
      """
      warehouse: w
      dimensions:
        Shop: {source: {table: src.Shop}, key: Id, scd: 2, columns: {Id: int, %s}}
      """;

  @TempDir Path folder;
  private final StringWriter printed = new StringWriter();

  private int migrate(String from, String toColumns) throws IOException, SQLException {
    Path old = Files.writeString(folder.resolve("old"), from);
    Path model = Files.writeString(folder.resolve("model.yaml"), MODEL.formatted(toColumns));
    List<String> args =
        new ArrayList<>(
            List.of(
                "migrate",
                model.toString(),
                "--from",
                old.toString(),
                "--out",
                folder.resolve("out").toString()));
    TestDatabases.sets().forEach(set -> args.addAll(List.of("--set", set)));
    PrintWriter out = new PrintWriter(printed, true);
    return Main.execute(out, out, args.toArray(String[]::new));
  }

  private Map<String, String> written() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder.resolve("out"))) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(path.getFileName().toString(), Files.readString(path));
      }
    }
    return files;
  }

  @Test
  void theScriptsCheckTheirManifestAndMayRunTwice() throws Exception {
    Compilation old = Models.compile(MODEL.formatted("City: varchar(10)"));
    String columns = "City: varchar(20), 'Tier|*x*': {type: int, from: Tier}";
    assertThat(migrate(old.files().get("manifest.json"), columns)).isZero();
    Map<String, String> files = written();
    assertThat(files.get("SUMMARY.md"))
        .contains("| DimShop | Widen City from varchar(10) to varchar(20) | metadata only |")
        .contains("| DimShop | Backfill Tier\\|\\*x\\* | rewrites rows |");
    String upgrade = files.get("upgrade.sql");
    String backfill = files.get("DimShop.backfill.sql");
    try (Workspace database = TestDatabases.fresh()) {
      database.script("source", "SELECT 1 AS Id, 'Oslo' AS City, 5 AS Tier INTO src.Shop;");
      assertThatThrownBy(() -> database.script("upgrade", upgrade))
          .hasMessageContaining("No warehouse is deployed");
      Models.load(database, old);
      assertThatThrownBy(() -> database.script("backfill", backfill))
          .hasMessageContaining("Run upgrade.sql first");
      String deploy = Models.compile(MODEL.formatted(columns)).files().get("deploy.sql");
      assertThatThrownBy(() -> database.script("deploy", deploy))
          .hasMessageContaining("/upgrade.sql");

      database.script("upgrade", upgrade);
      database.script("upgrade", upgrade);
      assertThatThrownBy(() -> database.script("load", "EXEC etl.LoadAll;"))
          .hasMessageContaining("DimShop.backfill.sql");
      database.script("backfill", backfill);
      database.script("source", "UPDATE src.Shop SET Tier = 6;");
      database.script("backfill", backfill);
      assertThat(Models.rows(database, "SELECT [Tier|*x*] FROM dw.DimShop WHERE Id = 1"))
          .containsExactly("[5]");
      assertThat(Models.rows(database, "SELECT COUNT(*) FROM etl.Manifest")).containsExactly("[2]");

      Models.load(
          database, Models.compile(MODEL.formatted(columns.replace("(20)", "(30)"))), "--migrate");
      assertThatThrownBy(() -> database.script("upgrade", upgrade))
          .hasMessageContaining("the warehouse has another");
    }
  }

  @Test
  void aModelAndItsManifestGiveTheSameScripts() throws Exception {
    String old = MODEL.formatted("City: varchar(10)");
    assertThat(migrate(old, "City: varchar(20)")).isZero();
    Map<String, String> fromModel = written();
    assertThat(migrate(Models.compile(old).files().get("manifest.json"), "City: varchar(20)"))
        .isZero();
    assertThat(written()).isEqualTo(fromModel);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          City: varchar(4), Tier: int                                     | City changes from varchar(10) to varchar(4)
          City: {type: varchar(10), scd: 1}, Tier: int                    | City changes from type 2 to type 1
          Town: {type: varchar(10), renamed_from: Cty}, Tier: int         | the deployed table has neither
          City: {type: varchar(20), renamed_from: Tier}, Tier: int        | the deployed table has both
          City: {type: varchar(10), collation: Latin1_General_BIN2}       | City changes its collation
          Phone: {type: int, scd: 1}                                      | the type 2 column City, Tier leaves
          """)
  void aRefusedChangeHasASummaryAndNoScript(String columns, String reason) throws Exception {
    assertThat(migrate(MODEL.formatted("City: varchar(10), Tier: int"), columns)).isEqualTo(1);
    assertThat(printed.toString()).contains("refused: DimShop: ", reason);
    assertThat(written()).containsOnlyKeys("SUMMARY.md", "review.html", ".starsmith-files");
    assertThat(written().get("SUMMARY.md")).contains("| refused |");
  }

  @Test
  void aNewerFormatIsRefused() throws Exception {
    String manifest = Models.compile(MODEL.formatted("City: int")).files().get("manifest.json");
    assertThat(migrate(manifest.replace("\"format\":2", "\"format\":3,\"more\":1"), "City: bigint"))
        .isEqualTo(2);
    assertThat(printed.toString()).contains("the manifest has format 3", "newer release");
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
