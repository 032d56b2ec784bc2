package dev.starsmith.generator.doctor;

import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.ServerErrors;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Holds the warehouse's server, database and login against a model. */
final class WarehouseChecks {
  private static final int LOWEST_LEVEL = 130;

  private final Visit visit;
  private final Host host;
  private final Warehouse warehouse;

  WarehouseChecks(Visit visit, Host host, Warehouse warehouse) {
    this.visit = visit;
    this.host = host;
    this.warehouse = warehouse;
  }

  /** Says whether the model's T-SQL can run here at all. */
  boolean engine() {
    String name =
        visit.isBabelfish() ? "Babelfish" : host.edition() + ", version " + host.version();
    if (visit.isBabelfish() != (warehouse.model().target() == Model.Engine.BABELFISH)) {
      visit.fail(
          "The server is " + name + ", which is not the model's target.",
          "Write `target: " + (visit.isBabelfish() ? "babelfish" : "sqlserver") + "`.");
    } else if (!visit.isBabelfish() && (host.isAnalytic() || host.isTooOld())) {
      visit.fail(
          "The server is " + name + ", where loads cannot run.",
          "Use SQL Server 2016 SP1 or later, Azure SQL Database or a managed instance.");
    } else {
      visit.ok("The server is " + name + ".");
      return true;
    }
    return false;
  }

  void database() {
    String alter = "ALTER DATABASE " + host.quotedName() + " SET ";
    if (host.database().equalsIgnoreCase("master")) {
      visit.warn(
          "The connection is to master.", "Name the warehouse with databaseName in the URL.");
    }
    if (!host.isWritable()) {
      visit.fail(
          "The database is read-only.", "Connect to the primary, or run " + alter + "READ_WRITE.");
    }
    // Babelfish has no such settings, and its readers never wait.
    if (visit.isBabelfish()) {
      return;
    }
    if (host.level() < LOWEST_LEVEL) {
      visit.fail(
          "The compatibility level is " + host.level() + ".",
          "Run " + alter + "COMPATIBILITY_LEVEL = 130, or higher.");
    } else {
      visit.ok("The compatibility level is " + host.level() + ".");
    }
    if (host.readsSnapshots()) {
      visit.ok("READ_COMMITTED_SNAPSHOT is on, so reports do not wait for loads.");
    } else {
      visit.warn(
          "READ_COMMITTED_SNAPSHOT is off, so reports wait for loads.",
          "With nobody connected, run " + alter + "READ_COMMITTED_SNAPSHOT ON.");
    }
  }

  void collations() {
    if (host.collation().equalsIgnoreCase(host.tempCollation())) {
      visit.ok("The collation is " + host.collation() + ", as in tempdb.");
    } else {
      visit.warn(
          "The collation is "
              + host.collation()
              + ", and tempdb's is "
              + host.tempCollation()
              + ".",
          "Loads allow for that. In a hook, declare the text of a temporary table with COLLATE DATABASE_DEFAULT.");
    }
    Set<String> named = new TreeSet<>();
    warehouse
        .loads()
        .forEach(
            load ->
                load.shape().reads().fields().stream()
                    .map(Field::collation)
                    .filter(Objects::nonNull)
                    .forEach(named::add));
    for (String collation : named) {
      try {
        visit.ask("SELECT N'' COLLATE " + collation + ";");
      } catch (SQLException e) {
        visit.fail(
            "The server lacks the collation " + collation + ". " + ServerErrors.message(e),
            "Choose one that sys.fn_helpcollations() lists.");
      }
    }
  }

  void rights(String modelHash) throws SQLException {
    Row row = visit.ask("rights", warehouse).get(0);
    String user = "The user " + row.text(0);
    boolean isOwner = row.number(1) == 1;
    boolean isVisible = row.number(2) == 1;
    boolean isLoader = row.number(3) == 1 || row.number(4) == 1;
    String join =
        "ALTER ROLE "
            + warehouse.settings().role("loader")
            + " ADD MEMBER "
            + new SqlName(row.text(0))
            + ".";
    if (isOwner) {
      visit.ok(user + " is in db_owner, and so may deploy, upgrade and load.");
    } else if (isVisible && isLoader) {
      visit.ok(user + " may load. Deployments and upgrades need a member of db_owner.");
    } else {
      visit.fail(
          user + " is not in db_owner, and finds no warehouse that it may load.",
          "Have a member of db_owner run deploy.sql, grants.sql and " + join);
      return;
    }
    List<Row> deployed = isVisible ? visit.ask("manifest", warehouse) : List.of();
    if (deployed.isEmpty()) {
      visit.ok("No warehouse is deployed yet.");
    } else if (deployed.get(0).text(0).equals(modelHash)) {
      visit.ok("This model is deployed.");
    } else {
      visit.warn(
          "Another model, or another version of " + deployed.get(0).text(1) + ", is deployed.",
          "Write its upgrade with `starsmith migrate`, or give this model another control_schema.");
    }
  }
}
