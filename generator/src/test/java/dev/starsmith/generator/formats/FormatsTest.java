package dev.starsmith.generator.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.operations.Shop;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.Plan;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.jdbc.Batch;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs each format's scripts in the order in which its tool would. */
class FormatsTest {
  private static final String BEFORE = "sqlproj/scripts/pre-deployment.sql";
  private static final String AFTER = "sqlproj/scripts/post-deployment.sql";

  private static Compilation changed(String set) throws SQLException {
    return Compiler.compile(
        ModelInput.ofFile(Shop.MODEL).with(TestDatabases.sets()).with(List.of(set)));
  }

  private static void assertLoadsWithoutDeploying(Shop shop) throws SQLException {
    RunResult result = shop.database().run(shop.compiled());
    assertThat(result.failures()).isEmpty();
    assertThat(result.scripts()).isEmpty();
    assertThat(shop.rows("SELECT COUNT(*) FROM dw.DimCustomer;")).containsExactly("3");
    assertThat(shop.rows("EXEC etl.Audit;")).isEmpty();
  }

  private static void assertRefusesAnotherModel(Shop shop, Format format, String... scripts)
      throws SQLException {
    Compilation other = changed("dimensions.Customer.columns.Id=bigint");
    String upgrade =
        Plan.migrationFolder(shop.compiled().plan().modelHash(), other.plan().modelHash())
            + "/upgrade.sql";
    Map<String, String> files = format.files(other.renderer());
    for (String script : scripts) {
      assertThatThrownBy(() -> shop.sql(files.get(script))).hasMessageContaining(upgrade);
    }
  }

  private static void publish(Shop shop, Map<String, String> files) throws SQLException {
    shop.sql(files.get(BEFORE));
    for (String part :
        List.of(
            "schemas",
            "control/",
            "tables/",
            "recovery/",
            "views/",
            "procedures/",
            "operations/")) {
      for (String path :
          files.keySet().stream().filter(each -> each.startsWith("sqlproj/" + part)).toList()) {
        assertThat(Batch.split(files.get(path)))
            .as(path)
            .allMatch(batch -> batch.code().strip().matches("(?s)CREATE (?!OR ALTER).*"));
        shop.sql(files.get(path));
      }
    }
    shop.sql(files.get(AFTER));
  }

  @Test
  void aProjectsDeclarationsAndScriptsMakeTheSameWarehouse() throws SQLException, IOException {
    try (Shop shop = Shop.empty()) {
      Map<String, String> files = Format.SQLPROJ.files(shop.compiled().renderer());
      publish(shop, files);
      shop.sql(files.get(BEFORE) + files.get(AFTER));
      assertLoadsWithoutDeploying(shop);
      assertRefusesAnotherModel(shop, Format.SQLPROJ, BEFORE, AFTER);
    }
  }

  private static Shop withExistingTables(String externalColumn) throws SQLException, IOException {
    Shop shop =
        new Shop(
            Shop.empty().database(),
            Compiler.compile(
                ModelInput.ofFile(Shop.MODEL.resolveSibling("existing.yaml"))
                    .with(TestDatabases.sets())));
    shop.sql(
        """
        CREATE TABLE dbo.DimCustomer (CustomerKey int IDENTITY PRIMARY KEY, Id int, Town nvarchar(20));
        CREATE TABLE dbo.DimTier (TierKey int PRIMARY KEY, %s int);
        INSERT INTO dbo.DimTier VALUES (-1, NULL), (7, 1);
        """
            .formatted(externalColumn));
    return shop;
  }

  @Test
  void aProjectIsPublishedBesideAdoptedAndExternalDimensions() throws SQLException, IOException {
    try (Shop shop = withExistingTables("Tier")) {
      Map<String, String> files = Format.SQLPROJ.files(shop.compiled().renderer());
      publish(shop, files);
      shop.sql(files.get(BEFORE) + files.get(AFTER));
      RunResult result = shop.database().run(shop.compiled());
      assertThat(result.failures()).isEmpty();
      assertThat(result.scripts()).isEmpty();
      assertThat(
              shop.rows(
                  "SELECT c.Town, f.TierKey FROM dw.FactVisit AS f JOIN dbo.DimCustomer AS c ON c.CustomerKey = f.CustomerKey ORDER BY f.Id;"))
          .containsExactly("Oslo|7", "Rome|7");
    }
  }

  @Test
  void aPublishNamesWhatAnExternalDimensionLacks() throws SQLException, IOException {
    try (Shop shop = withExistingTables("Other")) {
      assertThatThrownBy(() -> publish(shop, Format.SQLPROJ.files(shop.compiled().renderer())))
          .hasMessageContaining("Tier is missing");
    }
  }

  @Test
  void aProjectTargetsTheOldestServerThatHoldsItAndMayGoToAzure() throws SQLException {
    List<String> columnstore =
        List.of("facts.Sale.storage=columnstore", "facts.Sale.columns.Note=varchar(max)");
    Map<String, String> plain =
        Format.SQLPROJ.files(Compiler.compile(ModelInput.ofFile(Shop.MODEL)).renderer());
    Map<String, String> large =
        Format.SQLPROJ.files(
            Compiler.compile(ModelInput.ofFile(Shop.MODEL).with(columnstore)).renderer());
    assertThat(plain.get("sqlproj/shop.sqlproj")).contains("Sql130Database");
    assertThat(large.get("sqlproj/shop.sqlproj")).contains("Sql140Database");
    assertThat(plain.get("sqlproj/shop.publish.xml")).contains("<AllowIncompatiblePlatform>True");
  }

  @Test
  void everyFormatStopsBelowLevel130() throws SQLException {
    Compilation shop = Compiler.compile(ModelInput.ofFile(Shop.MODEL));
    Map<String, String> project = Format.SQLPROJ.files(shop.renderer());
    Map<String, String> flyway = Format.FLYWAY.files(shop.renderer());
    for (String script :
        List.of(
            project.get(BEFORE),
            project.get(AFTER),
            flyway.get("flyway/sql/beforeMigrate__shop.sql"),
            flyway.get("flyway/sql/R__shop.sql"))) {
      try (Workspace database = TestDatabases.sandbox().newWorkspace()) {
        database.script("level", "ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 120;");
        assertThatThrownBy(() -> database.script("test", script))
            .hasMessageContaining("COMPATIBILITY_LEVEL = 130");
      }
    }
  }

  @Test
  void aProjectRefusesANameThatItCannotDeclare() throws SQLException {
    Compilation odd = changed("dimensions.Customer.table=a$(b)");
    assertThatThrownBy(() -> Format.SQLPROJ.files(odd.renderer()))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("cannot declare");
  }

  @Test
  void theFlywayMigrationLeavesTheCommitToFlyway() throws SQLException, IOException {
    try (Shop shop = Shop.empty()) {
      String migration = "flyway/sql/R__shop.sql";
      String script = Format.FLYWAY.files(shop.compiled().renderer()).get(migration);
      shop.sql("BEGIN TRANSACTION;\nGO\n" + script + "ROLLBACK TRANSACTION;");
      assertThat(shop.rows("SELECT OBJECT_ID(N'dw.DimCustomer');")).containsExactly("NULL");

      shop.sql("BEGIN TRANSACTION;\nGO\n" + script + "COMMIT TRANSACTION;");
      assertLoadsWithoutDeploying(shop);
      assertRefusesAnotherModel(
          shop, Format.FLYWAY, "flyway/sql/beforeMigrate__shop.sql", migration);
    }
  }
}
