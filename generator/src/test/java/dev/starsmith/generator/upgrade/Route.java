package dev.starsmith.generator.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.formats.Format;
import dev.starsmith.runner.RunResult;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which a user brings a released warehouse to this build. */
enum Route {
  RUN,
  RUN_MIGRATE,
  DEPLOY_SCRIPT,
  UPGRADE_SCRIPT,
  FLYWAY,
  SQL_PROJECT;

  private static final Pattern TABLE = Pattern.compile("CREATE TABLE (\\S+) \\(");
  private static final Pattern COLUMN =
      Pattern.compile("(?m)^ +(?!CONSTRAINT)\\[?(\\w+)]? ([a-z]\\w+(?:\\(.*?\\))? (?:NOT )?NULL)");

  boolean changesTheModel() {
    return this == RUN_MIGRATE || this == UPGRADE_SCRIPT;
  }

  /** Upgrades, runs every backfill, and loads once. */
  void upgrade(ReleasedWarehouse old, Compilation model, String at)
      throws SQLException, IOException {
    switch (this) {
      case RUN -> {}
      case RUN_MIGRATE -> {
        // A migration waits for the backfill of the one before it.
        assertThat(old.database().run(model, "--at", at, "--migrate").failures())
            .contains("A backfill of the last migration has not finished");
        assertThat(old.rows("SELECT MAX(FormatVersion) FROM etl.Manifest;")).containsExactly("1");
        old.runReleased("DimShop.backfill.sql");
      }
      case DEPLOY_SCRIPT -> old.sql(model.files().get("deploy.sql"));
      case UPGRADE_SCRIPT -> migrate(old, model);
      case FLYWAY -> {
        Map<String, String> files = Format.FLYWAY.files(model.renderer());
        old.sql(files.get("flyway/sql/beforeMigrate__old.sql"));
        old.sql(
            "BEGIN TRANSACTION;\nGO\n"
                + files.get("flyway/sql/R__old.sql")
                + "COMMIT TRANSACTION;");
      }
      case SQL_PROJECT -> publish(old, Format.SQLPROJ.files(model.renderer()));
    }
    if (!usesTheRunner() && !changesTheModel()) {
      old.runReleased("DimShop.backfill.sql");
    }
    load(old, model, at);
  }

  void load(ReleasedWarehouse old, Compilation model, String at) throws SQLException {
    if (usesTheRunner()) {
      RunResult result =
          changesTheModel()
              ? old.database().run(model, "--at", at, "--migrate")
              : old.database().run(model, "--at", at);
      assertThat(result.exitCode()).as(result.failures()).isZero();
    } else {
      old.loadAll(at);
    }
  }

  private boolean usesTheRunner() {
    return this == RUN || this == RUN_MIGRATE;
  }

  private static void migrate(ReleasedWarehouse old, Compilation model)
      throws SQLException, IOException {
    String manifest = old.rows("SELECT Model FROM etl.Manifest ORDER BY ManifestId DESC;").get(0);
    Map<String, String> files = Compiler.migrate(manifest, model);
    old.runReleased("DimShop.backfill.sql");
    for (String name : List.of("/upgrade.sql", "/DimItem.backfill.sql")) {
      old.sql(
          files.get(files.keySet().stream().filter(p -> p.endsWith(name)).findAny().orElseThrow()));
    }
  }

  /**
   * Between its two scripts, a publish adds the declared tables and columns, and replaces the
   * modules.
   */
  private static void publish(ReleasedWarehouse old, Map<String, String> files)
      throws SQLException {
    old.sql(files.get("sqlproj/scripts/pre-deployment.sql"));
    List<String> declarations =
        files.keySet().stream()
            .filter(
                path ->
                    path.matches(
                        "sqlproj/(control|tables|views|procedures|operations|recovery)/.*"))
            .map(files::get)
            .toList();
    for (String declaration : declarations) {
      Matcher table = TABLE.matcher(declaration);
      if (!isModule(declaration) && table.find()) {
        if (old.rows("SELECT OBJECT_ID(N'%s');".formatted(table.group(1))).contains("NULL")) {
          old.sql(declaration);
        }
        for (Matcher column = COLUMN.matcher(declaration); column.find(); ) {
          if (old.rows(
                  "SELECT COL_LENGTH(N'%s', N'%s');".formatted(table.group(1), column.group(1)))
              .contains("NULL")) {
            old.sql("ALTER TABLE %s ADD %s;".formatted(table.group(1), column.group()));
          }
        }
      }
    }
    for (String declaration : declarations) {
      if (isModule(declaration)) {
        old.sql(declaration.replaceAll("(?m)^CREATE ", "CREATE OR ALTER "));
      }
    }
    old.sql(files.get("sqlproj/scripts/post-deployment.sql"));
  }

  private static boolean isModule(String declaration) {
    return declaration
        .lines()
        .anyMatch(line -> line.matches("CREATE (PROCEDURE|VIEW|FUNCTION) .*"));
  }
}
