package dev.starsmith.generator.review;

import dev.starsmith.generator.emit.Extract;
import dev.starsmith.generator.emit.SourceSetUp;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.render.FileNames;
import dev.starsmith.generator.sql.NamedObject;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who needs what, in plain text. */
final class Rights {
  private final Warehouse warehouse;
  private final FileNames names;
  private final String control;

  Rights(Warehouse warehouse, FileNames names) {
    this.warehouse = warehouse;
    this.names = names;
    this.control = warehouse.model().controlSchema();
  }

  List<Review.Right> all() {
    List<Review.Right> rights = new ArrayList<>();
    rights.add(
        new Review.Right(
            "Whoever deploys",
            "deploy.sql",
            List.of(
                "To create schemas, tables, views, functions, synonyms, procedures and roles, as db_owner can.")));
    rights.add(role("loader", loader()));
    rights.add(role("recovery", recovery()));
    rights.add(role("reader", reader()));
    warehouse
        .extractsBySystem()
        .forEach((system, extracts) -> source(names.sourceScript(system), extracts, rights));
    return rights;
  }

  private Review.Right role(String purpose, List<String> needs) {
    return new Review.Right(warehouse.settings().role(purpose).text(), "grants.sql", needs);
  }

  private Stream<ObjectName> tables(Predicate<TableSql> wanted) {
    return warehouse.installs().stream()
        .filter(each -> !each.table().isAuxiliary() && wanted.test(each.target()))
        .map(each -> each.table().name());
  }

  private List<String> loader() {
    boolean chains = warehouse.settings().dialect().chainsOwnership();
    List<String> needs = new ArrayList<>();
    needs.add(
        (chains ? "EXECUTE and SELECT" : "EXECUTE, SELECT, INSERT, UPDATE and DELETE")
            + " on the schema "
            + control
            + ". No DDL rights.");
    add(
        needs,
        "SELECT on ",
        Stream.concat(tables(TableSql::isExternal), warehouse.readBySources().stream())
            .map(ObjectName::plain));
    add(
        needs,
        (chains ? "Only if their schema has another owner than " + control + ": " : "")
            + "SELECT, INSERT, UPDATE and DELETE on ",
        tables(table -> !table.isExternal()).map(ObjectName::plain));
    return needs;
  }

  private List<String> recovery() {
    List<String> needs =
        new ArrayList<>(
            List.of(
                "All that the loader has. Only its members and db_owner may undo, rebuild and erase."));
    if (warehouse.settings().dialect().chainsOwnership()) {
      add(
          needs,
          "ALTER on ",
          warehouse.loads().stream()
              .map(TableLoad::target)
              .filter(TableSql::hasSurrogate)
              .map(table -> table.name().plain()));
      add(
          needs,
          "SELECT and UPDATE on ",
          warehouse.loads().stream()
              .filter(load -> load.erasure() != null)
              .flatMap(load -> warehouse.installsOf(load.target().table()).stream())
              .map(each -> each.table().name().plain()));
    }
    return needs;
  }

  private List<String> reader() {
    List<String> needs = new ArrayList<>();
    Stream<ObjectName> views =
        warehouse.loads().stream().flatMap(load -> Stream.ofNullable(load.currentView()));
    add(
        needs,
        "SELECT on ",
        Stream.concat(tables(table -> !table.table().layout().isStaging()), views)
            .map(ObjectName::plain));
    needs.add("Nothing in " + control + ".");
    return needs;
  }

  private void source(String script, List<Extract> extracts, List<Review.Right> rights) {
    Extract first = extracts.get(0);
    SqlName database = first.database();
    SourceSystem system = first.source().system();
    String place =
        first.isRemote()
            ? "the system " + first.systemName() + ", on another server"
            : database == null
                ? "the warehouse's database"
                : system != null && system.isBound()
                    ? "the database of the system " + system.name()
                    : "the database " + database.text();
    SourceSetUp setUp = new SourceSetUp(warehouse, extracts);
    boolean isCaptured = !setUp.captured().isEmpty();
    List<String> sets = new ArrayList<>(List.of("To be in db_owner there."));
    if (isCaptured) {
      sets.add(
          "To be in sysadmin, if CDC is not yet enabled in the database. On Azure SQL Database, db_owner is enough.");
    }
    add(sets, "It turns CDC on for ", setUp.captured().stream().map(each -> each.table().plain()));
    add(sets, "It turns Change Tracking on for ", setUp.tracked().stream().map(ObjectName::plain));
    rights.add(new Review.Right("Whoever sets up " + place, script, sets));

    List<String> needs = new ArrayList<>();
    add(
        needs,
        "SELECT on ",
        setUp.granted().stream().filter(each -> !each.isCall()).map(NamedObject::plain));
    add(
        needs,
        "EXECUTE, if it is a function, on ",
        setUp.granted().stream().filter(NamedObject::isCall).map(NamedObject::plain));
    add(
        needs,
        "SELECT on the history table of ",
        setUp.versioned().stream().map(ObjectName::plain));
    add(needs, "VIEW CHANGE TRACKING on ", setUp.tracked().stream().map(ObjectName::plain));
    if (isCaptured) {
      needs.add("SELECT on the schema cdc.");
    }
    if (first.isRemote() || warehouse.settings().dialect().hasSecurityPolicies()) {
      needs.add(
          "VIEW DEFINITION on the database, and SELECT on sys.sql_expression_dependencies, to notice row-level security.");
    }
    add(
        needs,
        "The script grants nothing in other databases, so grant the use of ",
        setUp.elsewhere().stream().map(NamedObject::plain));
    needs.add("Add the loading user to it.");
    rights.add(
        new Review.Right(
            warehouse.settings().role("source_reader").text() + ", in " + place, script, needs));
  }

  private static void add(List<String> needs, String right, Stream<String> objects) {
    String listed = objects.distinct().collect(Collectors.joining(", "));
    if (!listed.isEmpty()) {
      needs.add(right + listed + ".");
    }
  }
}
