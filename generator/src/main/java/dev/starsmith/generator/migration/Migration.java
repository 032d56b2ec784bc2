package dev.starsmith.generator.migration;

import dev.starsmith.generator.emit.Backfill;
import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.Journal;
import dev.starsmith.generator.emit.Range;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.emit.Verification;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.runner.Past;
import dev.starsmith.runner.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The way from a deployed warehouse to a new model. Values for the templates in {@code migrate/}.
 */
public final class Migration {
  private final List<Era> eras;
  private final Era deployed;
  private final Warehouse old;
  private final Warehouse current;
  private final String fromHash;
  private final String folder;
  private final List<Step> steps = new ArrayList<>();
  private final List<TableChange> changes = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();
  private final List<Premise> premises = new ArrayList<>();
  private final List<Obstacle> obstacles = new ArrayList<>();
  private final List<ObjectName> forgotten = new ArrayList<>();
  private final Erasures erasures = new Erasures();

  /** A view, function, procedure or synonym of Starsmith's. */
  public record Module(String kind, ObjectName name) {}

  /** A foreign key of Starsmith's, with its table. */
  public record Constraint(TableDef table, TableDef.ForeignKey key) {}

  /**
   * What a script takes for granted of a name that comes into the model.
   *
   * @param column null for a table
   * @param departure the hash of the model from which it last went, if it is known to have
   */
  public record Premise(
      Table table,
      String kind,
      String name,
      @Nullable SqlName column,
      @Nullable String departure) {}

  /**
   * Plans from the last of a warehouse's models.
   *
   * @param restated the values of {@code --restate}
   * @param planner gives the plan of an earlier model
   */
  public Migration(
      List<Era> eras,
      Function<Era, Warehouse> planner,
      Warehouse current,
      String toHash,
      List<String> restated) {
    this.eras = eras;
    this.deployed = eras.get(eras.size() - 1);
    this.old = planner.apply(deployed);
    this.current = current;
    this.fromHash = deployed.hash();
    this.folder = Plan.migrationFolder(fromHash, toHash);
    checkWarehouse(old.model(), current.model());
    Map<String, Warehouse> plans = new HashMap<>(Map.of(fromHash, old));
    Function<Memory, Warehouse> planOf =
        memory -> plans.computeIfAbsent(memory.era().hash(), hash -> planner.apply(memory.era()));
    List<Lineage> lineages = new ArrayList<>();
    for (Table table : Era.managed(current.model())) {
      trace(table, planOf).ifPresent(lineages::add);
    }
    lineages.forEach(erasures::trace);
    noteLeavingTables();
    Restatements restatements = new Restatements(restated, lineages);
    steps.addAll(restatements.refusals());
    entries.addAll(restatements.entries());
    if (isRefused()) {
      return;
    }
    for (Lineage lineage : lineages) {
      changes.add(
          new TableChange(
              lineage,
              planOf.apply(lineage.memory()),
              current,
              folder,
              hasLeft(lineage.after()),
              member -> restatements.has(lineage.after(), member)));
    }
    changes.forEach(change -> steps.addAll(change.steps()));
    for (TableDef table : droppedTables()) {
      note(table.name().name().text(), "Drop the work table", "No load needs it any longer.");
    }
  }

  private boolean hasLeft(Table table) {
    return deployed.table(table.id()).isEmpty();
  }

  /** The lineage of a table, unless it starts anew. */
  private Optional<Lineage> trace(Table table, Function<Memory, Warehouse> planOf) {
    Memory memory = Memory.of(table.id(), eras).orElse(null);
    if (hasLeft(table)) {
      String departure = memory == null ? null : memory.era().hash();
      premises.add(new Premise(table, Entry.TABLE, table.id(), null, departure));
      erasures.admit(table, eras);
    }
    if (memory == null) {
      noteNew(table);
      return Optional.empty();
    }
    Lineage lineage = new Lineage(memory, table, current.model());
    List<Step> refusals = Refusals.of(lineage, current.settings().dialect());
    if (!hasLeft(table)) {
      steps.addAll(refusals);
    } else if (refusals.isEmpty()) {
      note(table.id(), "The table returns", "If it has been dropped, it is created again.");
    } else {
      List<ObjectName> kept =
          planOf.apply(memory).installsOf(memory.table()).stream()
              .map(Install::table)
              .filter(each -> !isDisposable(each))
              .map(TableDef::name)
              .toList();
      refusals.forEach(refusal -> block(new Obstacle(kept, null, refusal)));
      forgotten.addAll(kept);
      noteNew(table);
      return Optional.empty();
    }
    lineage.members().stream()
        .filter(member -> !memory.members().containsKey(member.id()))
        .forEach(member -> admit(lineage, member));
    entries.addAll(lineage.entries());
    return Optional.of(lineage);
  }

  private void admit(Lineage lineage, Member member) {
    Table table = lineage.after();
    Member kept = lineage.returning(member).orElse(null);
    Member named = kept == null ? member : kept;
    String departure = lineage.memory().departure(named.id());
    premises.add(new Premise(table, named.kind(), named.name(), named.stored(), departure));
    if (kept != null) {
      for (Step refusal : Refusals.ofReturn(lineage, kept, member, current.settings().dialect())) {
        block(new Obstacle(List.of(table.object()), kept.stored(), refusal));
        lineage.startAnew(member);
      }
    }
  }

  private void block(Obstacle obstacle) {
    obstacles.add(obstacle);
    steps.add(obstacle.step());
  }

  private void noteNew(Table table) {
    if (table.isAdopted()) {
      String note = "Builds Starsmith's indexes under a schema lock, and rewrites no row.";
      steps.add(new Step(table.id(), "Adopt the table", Step.Rating.REWRITES_ROWS, note));
    } else {
      note(table.id(), "Create the table", "Its first load fills it.");
    }
  }

  private void noteLeavingTables() {
    Set<String> staying = new HashSet<>();
    Era.managed(current.model()).forEach(table -> staying.add(SqlName.fold(table.id())));
    for (Table table : Era.managed(old.model())) {
      if (!staying.contains(SqlName.fold(table.id()))) {
        note(table.id(), "The table is no longer loaded", "It keeps its data.");
        entries.add(Entry.left(table));
      }
    }
  }

  private void note(String table, String change, String note) {
    steps.add(new Step(table, change, Step.Rating.METADATA_ONLY, note));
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
        .map(Step::refusal)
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

  public List<Entry> entries() {
    return entries;
  }

  public List<Premise> premises() {
    return premises;
  }

  public Erasures erasures() {
    return erasures;
  }

  public List<Obstacle> obstacles() {
    return obstacles;
  }

  /** The tables that must have been dropped, so that their records no longer apply. */
  public List<ObjectName> forgotten() {
    return forgotten;
  }

  /** What the next migration needs of the models before the new one. */
  public List<Past> history() {
    List<Past> history = new ArrayList<>();
    eras.subList(0, eras.size() - 1).forEach(era -> history.add(era.past()));
    history.add(new Past(deployed.past().manifest(), entries.stream().map(Entry::change).toList()));
    return history;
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

  /** Whether it is a work table that holds nothing but what a full read brings back. */
  static boolean isDisposable(TableDef table) {
    return table.isAuxiliary()
        && !table.columns().contains(WorkColumns.IS_GONE)
        && !table.owner().isEffectiveDated();
  }

  public List<TableDef> droppedTables() {
    Set<String> wanted =
        current.installs().stream()
            .map(each -> SqlName.fold(each.table().name().toString()))
            .collect(Collectors.toSet());
    return old.installs().stream()
        .map(Install::table)
        .filter(Migration::isDisposable)
        .filter(table -> !wanted.contains(SqlName.fold(table.name().toString())))
        .toList();
  }

  /** The journals have the old model's columns, and no undo crosses a migration. */
  public List<Journal> droppedJournals() {
    return old.journals().all();
  }

  public List<Module> droppedModules() {
    List<Module> dropped = modules(old);
    Set<Module> staying = new HashSet<>(modules(current));
    if (!current.settings().dialect().hasCreateOrAlter()) {
      // Views are created anew there anyway, and one would keep its table's columns from changing.
      staying.removeIf(module -> module.kind().equals("VIEW"));
    }
    dropped.removeAll(staying);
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
    Range.of(warehouse).forEach(each -> modules.add(new Module("PROCEDURE", each.procedure())));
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
