package dev.starsmith.generator.doctor;

import dev.starsmith.generator.emit.Extract;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.lock.Locker;
import dev.starsmith.generator.model.Environment;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.schema.Manifest;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.runner.Servers;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Visits the warehouse's database, then that of each source system. */
public final class Doctor {
  /** The environment of a model that has none. */
  public static final Environment UNBOUND = new Environment(Environment.DEFAULT, Map.of());

  private final Warehouse warehouse;
  private final Environment environment;
  private final @Nullable Path overrides;
  private final Servers servers;
  private final Questions questions;
  private final List<Finding> findings = new ArrayList<>();

  /**
   * By the table's name in the model. A source that waits for the deployment is in neither this nor
   * the lock.
   */
  private final Map<String, SQLException> undescribed = new HashMap<>();

  private Doctor(
      Warehouse warehouse, Environment environment, @Nullable Path overrides, Servers servers) {
    this.environment = environment;
    this.warehouse = warehouse;
    this.overrides = overrides;
    this.servers = servers;
    this.questions = new Questions(warehouse, environment, overrides);
  }

  /**
   * Makes every check.
   *
   * @throws SQLException if the warehouse's server cannot be asked at all
   */
  public static List<Finding> examine(
      Warehouse warehouse, Environment environment, @Nullable Path overrides, Servers servers)
      throws SQLException {
    Doctor doctor = new Doctor(warehouse, environment, overrides, servers);
    doctor.examine();
    return List.copyOf(doctor.findings);
  }

  private void examine() throws SQLException {
    Host host;
    try (Session session = servers.warehouse().open()) {
      Visit visit = new Visit("The warehouse", session, questions, findings);
      host = Host.of(visit.ask("server", warehouse).get(0));
      WarehouseChecks checks = new WarehouseChecks(visit, host, warehouse);
      if (!checks.engine()) {
        return;
      }
      checks.database();
      checks.collations();
      visit.attempt(
          "this login's rights", () -> checks.rights(Manifest.of(warehouse.model()).hash()));
      if (!hasDatabases(visit)) {
        return;
      }
    }
    Lock today =
        Locker.lock(
            warehouse.model().in(environment),
            overrides,
            servers,
            (table, needsDeployment, cause) -> {
              if (!needsDeployment) {
                undescribed.put(table, cause);
              }
            });
    warehouse.extractsBySystem().values().forEach(extracts -> system(extracts, host, today));
  }

  private boolean hasDatabases(Visit visit) throws SQLException {
    boolean hasAll = true;
    for (String database : environment.databases().values()) {
      if (visit.ask("SELECT DB_ID(" + SqlText.literal(database) + ");").get(0).isNull(0)) {
        visit.fail(
            "The server has no database "
                + database
                + ", which the environment "
                + environment.name()
                + " names.",
            "Correct it, or choose another with --env. No source has been checked.");
        hasAll = false;
      }
    }
    return hasAll;
  }

  private void system(List<Extract> extracts, Host home, Lock today) {
    Extract first = extracts.get(0);
    SqlName database = first.isRemote() ? null : first.database();
    String place =
        first.source().system() == null
            ? "The sources beside the warehouse"
            : "The system " + first.systemName();
    if (database != null && home.engine() == Host.AZURE_DATABASE) {
      findings.add(
          new Finding(
              Finding.Level.FAIL,
              place,
              "Azure SQL Database cannot read another database.",
              "Write `remote: true` for this system."));
      return;
    }
    try (Session session =
        (first.isRemote() ? servers.sources().of(first.systemName()) : servers.warehouse())
            .open()) {
      session.execute("SET QUOTED_IDENTIFIER ON;");
      if (database != null) {
        session.execute(environment.bind("USE " + database + ";"));
      }
      Visit visit = new Visit(place, session, questions, findings);
      FeedChecks checks =
          new FeedChecks(
              visit, Host.of(visit.ask("server", warehouse).get(0)), warehouse, extracts);
      visit.attempt("the rights to read", checks::objects);
      types(visit, extracts, today);
      if (first.isRemote() || database != null) {
        checks.isolation();
      }
      checks.feeds(
          extracts.stream()
              .filter(each -> today.tables().containsKey(each.target().table().name()))
              .toList());
    } catch (SQLException e) {
      findings.add(
          new Finding(
              Finding.Level.FAIL,
              place,
              "It cannot be reached. " + ServerErrors.message(e),
              first.isRemote()
                  ? "Correct its URL and login."
                  : "Correct its `database`, or give this login a user there."));
    }
  }

  private void types(Visit visit, List<Extract> extracts, Lock today) {
    List<TableLoad> loads =
        extracts.stream()
            .map(each -> warehouse.load(each.target().table().name()).orElseThrow())
            .toList();
    long locked = loads.stream().filter(load -> load.shape().facts().isLocked()).count();
    visit.unlessReported(
        "Each value that is read fits the model. "
            + locked
            + " of "
            + loads.size()
            + " table(s) are locked.",
        () -> loads.forEach(load -> types(visit, load, today)));
  }

  private void types(Visit visit, TableLoad load, Lock today) {
    Table table = load.target().table();
    Lock.Entry found = today.tables().get(table.name());
    SQLException failure = undescribed.get(table.name());
    if (found != null) {
      new TypeChecks(visit, load, found).run(today.collation());
    } else if (failure != null) {
      visit.fail(
          table.id() + ": its source cannot be read. " + ServerErrors.message(failure),
          "Correct its `source` or `from`, or this user's rights.");
    } else {
      visit.warn(
          "Not checked: " + table.id() + ", whose source reads the warehouse.",
          "Run the doctor again after deploying.");
    }
  }
}
