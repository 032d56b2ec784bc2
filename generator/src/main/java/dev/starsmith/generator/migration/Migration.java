package dev.starsmith.generator.migration;

import dev.starsmith.generator.emit.Backfill;
import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.Journal;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.emit.Verification;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.runner.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The way from a deployed warehouse to a new model. Values for the templates in {@code migrate/}.
 */
public final class Migration {
  private final Warehouse old;
  private final Warehouse current;
  private final String fromHash;
  private final String folder;
  private final List<Step> steps = new ArrayList<>();
  private final List<TableChange> changes = new ArrayList<>();

  /** A view, function, procedure or synonym of Starsmith's. */
  public record Module(String kind, ObjectName name) {}

  /** A foreign key of Starsmith's, with its table. */
  public record Constraint(TableDef table, TableDef.ForeignKey key) {}

  public Migration(Warehouse old, String fromHash, Warehouse current, String toHash) {
    this.old = old;
    this.current = current;
    this.fromHash = fromHash;
    this.folder = Plan.migrationFolder(fromHash, toHash);
    checkWarehouse(old.model(), current.model());
    Map<String, Table> deployed = new LinkedHashMap<>();
    old.model().tables().stream()
        .filter(Migration::isManaged)
        .forEach(table -> deployed.put(SqlName.fold(table.id()), table));
    List<Lineage> lineages = new ArrayList<>();
    for (Table table : current.model().tables()) {
      Table before = isManaged(table) ? deployed.remove(SqlName.fold(table.id())) : null;
      if (before != null) {
        if (!before.object().matches(table.object())) {
          refuse(
              table.id(),
              "the table moves to the schema " + table.object().schema().text(),
              "Keep it where it is, with `table: " + before.object().plain() + "`.");
        }
        Lineage lineage = new Lineage(before, table);
        steps.addAll(Refusals.of(lineage, old, current));
        lineages.add(lineage);
      } else if (isManaged(table)) {
        String change = table.isAdopted() ? "Adopt the table" : "Create the table";
        String note =
            table.isAdopted()
                ? "Builds Starsmith's indexes under a schema lock, and rewrites no row."
                : "Its first load fills it.";
        steps.add(
            new Step(
                table.id(),
                change,
                table.isAdopted() ? Step.Rating.REWRITES_ROWS : Step.Rating.METADATA_ONLY,
                note));
      }
    }
    deployed
        .values()
        .forEach(
            table ->
                steps.add(
                    new Step(
                        table.id(),
                        "The table is no longer loaded",
                        Step.Rating.METADATA_ONLY,
                        "It keeps its data.")));
    if (!isRefused()) {
      lineages.forEach(lineage -> changes.add(new TableChange(lineage, old, current, folder)));
      changes.forEach(change -> steps.addAll(change.steps()));
      droppedTables()
          .forEach(
              table ->
                  steps.add(
                      new Step(
                          table.name().name().text(),
                          "Drop the work table",
                          Step.Rating.METADATA_ONLY,
                          "No load needs it any longer.")));
    }
  }

  private static boolean isManaged(Table table) {
    return table.kind() != Kind.EXTERNAL;
  }

  private void checkWarehouse(Model before, Model after) {
    if (!before.warehouse().equalsIgnoreCase(after.warehouse())
        || !before.controlSchema().equalsIgnoreCase(after.controlSchema())) {
      refuse(
          after.warehouse(),
          "the deployed manifest is that of the warehouse "
              + before.warehouse()
              + " in the control schema "
              + before.controlSchema(),
          "Keep both names. A second warehouse in one database needs a `control_schema` of its own.");
    }
  }

  private void refuse(String table, String change, String wayForward) {
    steps.add(new Step(table, change, Step.Rating.REFUSED, wayForward));
  }

  public boolean isRefused() {
    return steps.stream().anyMatch(Step::isRefused);
  }

  /** Why the migration is refused, ready to print. */
  public String refusal() {
    return steps.stream()
        .filter(Step::isRefused)
        .map(step -> "refused: " + step.table() + ": " + step.change() + ". " + step.note())
        .collect(Collectors.joining("\n", "", "\nNothing was changed."));
  }

  public Warehouse deployed() {
    return old;
  }

  public String fromHash() {
    return fromHash;
  }

  public String folder() {
    return folder;
  }

  public List<Step> steps() {
    return steps;
  }

  public List<TableChange> changes() {
    return changes;
  }

  /** In the order of the loads. */
  public List<Backfill> backfills() {
    Map<TableSql, Backfill> byTable = new HashMap<>();
    changes.stream()
        .map(TableChange::backfill)
        .filter(Objects::nonNull)
        .forEach(backfill -> byTable.put(backfill.target(), backfill));
    return current.steps().stream()
        .map(step -> byTable.get(step.target()))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The tables whose shape the upgrade checks at its end: a kept table or column may return. */
  public List<Install> checked() {
    Set<ObjectName> unchanged = new HashSet<>();
    old.installs().stream()
        .filter(each -> !each.target().isExternal())
        .forEach(each -> unchanged.add(each.table().name()));
    for (TableChange change : changes) {
      change.alterations().stream()
          .filter(each -> !each.added().isEmpty())
          .forEach(each -> unchanged.remove(each.table().name()));
    }
    return current.installs().stream()
        .filter(each -> !each.target().isExternal() && !unchanged.contains(each.table().name()))
        .toList();
  }

  /** Work tables that hold nothing but what a full read brings back. */
  public List<TableDef> droppedTables() {
    Set<String> wanted =
        current.installs().stream()
            .map(each -> SqlName.fold(each.table().name().toString()))
            .collect(Collectors.toSet());
    return old.installs().stream()
        .map(Install::table)
        .filter(
            table ->
                table.isAuxiliary()
                    && !table.owner().isAggregated()
                    && !table.owner().isEffectiveDated())
        .filter(table -> !wanted.contains(SqlName.fold(table.name().toString())))
        .toList();
  }

  /** The journals have the old model's columns, and no undo crosses a migration. */
  public List<Journal> droppedJournals() {
    return old.journals().all();
  }

  public List<Module> droppedModules() {
    List<Module> dropped = modules(old);
    dropped.removeAll(new HashSet<>(modules(current)));
    return dropped;
  }

  private static List<Module> modules(Warehouse warehouse) {
    List<Module> modules = new ArrayList<>();
    warehouse.steps().forEach(step -> modules.add(new Module("PROCEDURE", step.procedure())));
    Verification.of(warehouse)
        .forEach(each -> modules.add(new Module("PROCEDURE", each.procedure())));
    warehouse
        .calendars()
        .forEach(calendar -> modules.add(new Module("PROCEDURE", calendar.addDays())));
    for (TableLoad load : warehouse.loads()) {
      ObjectName view = load.currentView();
      if (view != null) {
        modules.add(new Module("VIEW", view));
      }
      if (load.extract().isWrapped()) {
        modules.add(new Module("FUNCTION", load.extract().tracking().wrapper("Pending")));
        modules.add(new Module("FUNCTION", load.extract().tracking().wrapper("Changes")));
        modules.add(new Module("SYNONYM", load.extract().tracking().wrapper("Capture")));
      }
    }
    return modules;
  }

  /**
   * The foreign keys that leave, or that hold a primary key in place. Installing adds them back.
   */
  public List<Constraint> droppedForeignKeys() {
    Set<TableDef.ForeignKey> staying = new HashSet<>();
    current.installs().forEach(each -> staying.addAll(each.table().foreignKeys()));
    Set<ObjectName> rebuilt = new HashSet<>();
    for (TableChange change : changes) {
      change.alterations().stream()
          .filter(Alteration::replacesPrimaryKey)
          .forEach(each -> rebuilt.add(each.before().name()));
    }
    List<Constraint> dropped = new ArrayList<>();
    for (Install install : old.installs()) {
      install.table().foreignKeys().stream()
          .filter(key -> !staying.contains(key) || rebuilt.contains(key.table()))
          .forEach(key -> dropped.add(new Constraint(install.table(), key)));
    }
    return dropped;
  }
}
