package dev.starsmith.generator.migration;

import dev.starsmith.generator.emit.Backfill;
import dev.starsmith.generator.emit.CalendarLoad;
import dev.starsmith.generator.emit.Extract;
import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.Projection;
import dev.starsmith.generator.emit.ShapeSql;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.Tracking;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.plan.source.Cdc;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that a migration does for one table that both models have. */
public final class TableChange {
  private final Lineage lineage;
  private final Install install;
  private final @Nullable TableLoad oldLoad;
  private final @Nullable TableLoad load;
  private final List<Alteration> alterations = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final boolean resetsUnknown;
  private final @Nullable CalendarLoad recomputed;
  private final @Nullable Backfill backfill;

  TableChange(Lineage lineage, Warehouse old, Warehouse current, String folder) {
    this.lineage = lineage;
    Table after = lineage.after();
    this.oldLoad = old.load(lineage.before().name()).orElse(null);
    this.load = current.load(after.name()).orElse(null);
    List<Install> deployed = old.installsOf(lineage.before());
    List<Install> wanted = current.installsOf(after);
    this.install = wanted.get(0);
    for (Install each : wanted) {
      deployed.stream()
          .filter(was -> was.table().name().matches(each.table().name()))
          .map(
              was ->
                  new Alteration(
                      was.table(),
                      each.table(),
                      each.table().isAuxiliary() ? fieldNames() : lineage.storedNames()))
          .filter(alteration -> !alteration.isEmpty())
          .forEach(alterations::add);
    }
    alterations.forEach(alteration -> steps.addAll(alteration.steps()));
    this.resetsUnknown = after.columns().stream().anyMatch(this::changesUnknown);
    this.recomputed =
        current.calendarOf(after).filter(calendar -> differs(calendar, old)).orElse(null);
    this.backfill =
        oldLoad == null || load == null
            ? null
            : planBackfill(oldLoad.shape(), load.shape(), current, folder);
    describe();
  }

  private Map<SqlName, SqlName> fieldNames() {
    return oldLoad == null || load == null
        ? Map.of()
        : lineage.fieldNames(oldLoad.shape(), load.shape());
  }

  private boolean changesUnknown(Column column) {
    Optional<Column> old = lineage.origin(column);
    return !Objects.equals(old.map(Column::unknown).orElse(null), column.unknown())
        || (column.unknown() != null && old.filter(was -> was.scd() != column.scd()).isPresent());
  }

  private boolean differs(CalendarLoad calendar, Warehouse old) {
    Function<CalendarLoad, String> formulas =
        each -> each.standard().values() + each.day().selects();
    return !alterations.isEmpty()
        || !old.calendarOf(lineage.before())
            .map(formulas)
            .orElseThrow()
            .equals(formulas.apply(calendar));
  }

  private @Nullable Backfill planBackfill(
      ShapeSql old, ShapeSql shape, Warehouse current, String folder) {
    Table after = lineage.after();
    Set<SqlName> deployed = lineage.storedNames().keySet();
    Predicate<Slot> isNew = slot -> !slot.isHash() && !deployed.contains(slot.name());
    boolean zoneChanged = !Objects.equals(zone(lineage.before()), zone(after));
    Backfill.Work work =
        new Backfill.Work(
            shape.target().isPeriodic() ? List.of() : shape.slots().stream().filter(isNew).toList(),
            shape.slots().stream()
                .filter(slot -> slot.scd() == Scd.VERSION_AND_CURRENT && !isNew.test(slot))
                .filter(slot -> !deployed.contains(Objects.requireNonNull(slot.companion()).name()))
                .toList(),
            after.lags().stream().filter(this::isNewOrChanged).toList(),
            shape.links().stream()
                .filter(LinkSql::isTimed)
                .filter(
                    link ->
                        lineage
                            .origin(link.reference())
                            .filter(
                                was ->
                                    zoneChanged
                                        || !lineage.isSame(was.asOf(), link.reference().asOf()))
                            .isPresent())
                .toList(),
            shape.hash("o") != null && !Objects.equals(shape.hash("o"), old.hash("o")));
    return work.isEmpty() ? null : new Backfill(shape, work, current.stepOf(after), folder);
  }

  private static @Nullable String zone(Table table) {
    return table.source() == null ? null : table.source().timeZone();
  }

  private boolean isNewOrChanged(Lag lag) {
    return lineage
        .deployedLag(lag)
        .filter(was -> lineage.isSame(was.from(), lag.from()) && lineage.isSame(was.to(), lag.to()))
        .isEmpty();
  }

  private void describe() {
    if (resetsUnknown) {
      add("Set the unknown member's values", true, "One row.");
    }
    if (recomputed != null) {
      add("Recompute the calendar's days", true, "Every row, inside the upgrade.");
    }
    if (backfill != null) {
      add(
          "Backfill " + backfill.description(),
          true,
          "After the upgrade and before the table's next load, in batches of "
              + backfill.batchSize()
              + " keys that each commit and take row locks only. It opens no version or revision.");
    }
    if (oldLoad != null && load != null) {
      describeSource(oldLoad.extract(), load.extract());
    }
  }

  private void describeSource(Extract was, Extract is) {
    Table after = lineage.after();
    List<String> changed = new ArrayList<>();
    for (Column column : after.columns()) {
      lineage
          .origin(column)
          .filter(old -> !old.source().equals(column.source()))
          .ifPresent(old -> changed.add("`from` of " + column.name()));
      lineage
          .origin(column)
          .filter(old -> old.scd() != column.scd() && !after.isKey(column))
          .ifPresent(
              old ->
                  add(
                      column.name()
                          + " changes from type "
                          + old.scd().number()
                          + " to type "
                          + column.scd().number(),
                      false,
                      "It applies to changes from the next load on."));
    }
    for (Reference reference : after.references()) {
      lineage
          .origin(reference)
          .filter(old -> !reference.from().isEmpty() && !old.from().equals(reference.from()))
          .ifPresent(old -> changed.add("`from` of " + reference.name()));
    }
    Map<String, Function<Source, @Nullable Object>> parts = new LinkedHashMap<>();
    parts.put("`query`", Source::query);
    parts.put("`where`", Source::where);
    parts.put("`effective`", Source::effective);
    parts.forEach(
        (name, part) -> {
          if (!Objects.equals(part.apply(was.source()), part.apply(is.source()))) {
            changed.add(name);
          }
        });
    if (!changed.isEmpty()) {
      String rows =
          is.isIncremental()
              ? "Only rows that change in the source take the new values, as they are read. Run with --resync to apply them to all."
              : "At the next load every row whose value then differs takes the new one.";
      add(
          String.join(", ", changed) + " changes",
          false,
          rows + (after.isVersioned() ? " A tracked value that differs opens a version." : ""));
    }
    if (was.isIncremental() && is.isIncremental() && !was.identity().equals(is.identity())) {
      add(
          "The source or its feed changes",
          false,
          "The stored position no longer applies: the next load needs --resync.");
    }
    if (readsMoreCaptured()) {
      add(
          "CDC must capture more columns",
          false,
          is.isRemote()
              ? "First run the source's set-up script, which adds a second capture instance if one is needed. Then load once more with the old scripts, and only then upgrade. Otherwise the next load needs --resync."
              : "The source's set-up script adds a second capture instance if one is needed. The upgrade checks for it, drains the old one with one more load, and switches. The old instance can then be disabled.");
    }
  }

  private void add(String change, boolean rewrites, String note) {
    steps.add(
        new Step(
            lineage.after().id(),
            change,
            rewrites ? Step.Rating.REWRITES_ROWS : Step.Rating.METADATA_ONLY,
            note));
  }

  private boolean readsMoreCaptured() {
    if (oldLoad == null || load == null || !(load.extract().feed() instanceof Cdc)) {
      return false;
    }
    Function<TableLoad, List<String>> names =
        each ->
            each.extract().tracking().followed().stream().map(Tracking.Followed::names).toList();
    return oldLoad.extract().identity().equals(load.extract().identity())
        && !names.apply(oldLoad).equals(names.apply(load));
  }

  List<Step> steps() {
    return steps;
  }

  public Install install() {
    return install;
  }

  public List<Alteration> alterations() {
    return alterations;
  }

  public @Nullable Backfill backfill() {
    return backfill;
  }

  public @Nullable CalendarLoad recomputed() {
    return recomputed;
  }

  /** The new values of the unknown member, if they change. */
  public @Nullable Projection unknownValues() {
    return resetsUnknown ? install.unknownValues() : null;
  }

  /** The read whose old capture instance may have to be drained before the upgrade. */
  public @Nullable Extract drained() {
    return load != null && readsMoreCaptured() && !load.extract().isRemote()
        ? load.extract()
        : null;
  }

  /** Whether rejected rows lack a field that a retry would need, or can no longer be retried. */
  public boolean outdatesRejects() {
    if (oldLoad == null || load == null || !oldLoad.screen().quarantines()) {
      return false;
    }
    Function<TableLoad, List<String>> reads =
        each ->
            each.shape().reads().fields().stream()
                .map(field -> field.jsonName() + " " + field.from())
                .toList();
    return !load.screen().quarantines() || !reads.apply(oldLoad).containsAll(reads.apply(load));
  }

  /** The alteration of the table in which loads protect backfilled columns. */
  public @Nullable Alteration guarded() {
    boolean isLogged = lineage.after().isEffectiveDated();
    return alterations.stream()
        .filter(each -> each.table().isAuxiliary() == isLogged)
        .filter(each -> !each.renames().isEmpty() || !each.leaving().isEmpty())
        .findFirst()
        .orElse(null);
  }

  public boolean hasStatements() {
    return !alterations.isEmpty()
        || resetsUnknown
        || recomputed != null
        || backfill != null
        || outdatesRejects();
  }
}
