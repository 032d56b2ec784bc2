package dev.starsmith.generator.migration;

import dev.starsmith.generator.emit.Backfill;
import dev.starsmith.generator.emit.CalendarLoad;
import dev.starsmith.generator.emit.Extract;
import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.Projection;
import dev.starsmith.generator.emit.ShapeSql;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Calendar;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a migration does for one table that both models have. */
public final class TableChange {
  private final Lineage lineage;
  private final boolean hasLeft;
  private final List<Install> installs;
  private final List<LinkSql> dangling = new ArrayList<>();
  private final @Nullable SourceChange source;
  private final @Nullable TableLoad oldLoad;
  private final @Nullable TableLoad load;
  private final List<Alteration> alterations = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final boolean resetsUnknown;
  private final @Nullable CalendarLoad recomputed;
  private final @Nullable Backfill backfill;

  /**
   * Compares a table's two plans.
   *
   * @param old the plan of the last model that had it
   * @param hasLeft that model is not the deployed one, so the table may have been dropped
   */
  TableChange(
      Lineage lineage,
      Warehouse old,
      Warehouse current,
      String folder,
      boolean hasLeft,
      Predicate<Member> isRestated) {
    this.lineage = lineage;
    this.hasLeft = hasLeft;
    Table after = lineage.after();
    this.oldLoad = old.load(lineage.before().name()).orElse(null);
    this.load = current.load(after.name()).orElse(null);
    this.installs = current.installsOf(after);
    for (Install each : installs) {
      old.installsOf(lineage.before()).stream()
          .map(Install::table)
          .filter(was -> was.name().matches(each.table().name()))
          .filter(was -> !hasLeft || !Migration.isDisposable(was))
          .map(was -> alteration(was, each.table()))
          .filter(alteration -> !alteration.isEmpty())
          .forEach(alterations::add);
    }
    alterations.forEach(alteration -> steps.addAll(alteration.steps()));
    this.resetsUnknown = after.columns().stream().anyMatch(this::changesUnknown);
    this.recomputed = current.calendarOf(after).filter(calendar -> calendarDiffers()).orElse(null);
    if (oldLoad == null || load == null) {
      this.backfill = null;
      this.source = null;
    } else {
      ShapeSql shape = load.shape();
      BackfillPlan plan = new BackfillPlan(lineage, oldLoad.shape(), shape, hasLeft, isRestated);
      Backfill.Work work = plan.work();
      this.backfill =
          work.isEmpty() ? null : new Backfill(shape, work, current.stepOf(after), folder);
      this.source = new SourceChange(lineage, oldLoad.shape(), shape, hasLeft, isRestated);
      for (Slot slot : shape.slotsWhere(plan::mayDangle)) {
        shape.links().stream().filter(link -> link.equals(slot.link())).forEach(dangling::add);
      }
    }
    describe();
  }

  private Alteration alteration(TableDef was, TableDef is) {
    return is.isAuxiliary()
        ? new Alteration(was, is, fieldNames(), column -> Optional.empty())
        : new Alteration(was, is, lineage.storedNames(), this::returnOf);
  }

  private Optional<Alteration.Return> returnOf(ColumnDef column) {
    Member member = lineage.storedIn(column.name()).orElse(null);
    if (member == null) {
      // It is worked out from other columns, whose types it may have to catch up with.
      Alteration.Retyped retyped =
          column.isNullable() ? new Alteration.Retyped(column.type(), column, false) : null;
      return lineage.memory().hasStored(column.name())
          ? Optional.of(new Alteration.Return(column.name(), column, retyped))
          : Optional.empty();
    }
    return lineage
        .returning(member)
        .map(
            kept ->
                new Alteration.Return(
                    kept.stored(),
                    column,
                    kept instanceof Member.OfColumn was
                            && !was.column().type().equals(column.type())
                        ? new Alteration.Retyped(was.column().type(), column, false)
                        : null));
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

  private boolean calendarDiffers() {
    Calendar was = Objects.requireNonNull(lineage.before().calendar());
    Calendar is = Objects.requireNonNull(lineage.after().calendar());
    return !alterations.isEmpty()
        || was.fiscalStartMonth() != is.fiscalStartMonth()
        || lineage.members().stream()
            .anyMatch(m -> lineage.origin(m).filter(o -> o.reads().equals(m.reads())).isEmpty());
  }

  private void describe() {
    if (resetsUnknown) {
      add("Set the unknown member's values", true, "That row, and those of inferred members.");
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
    for (Column column : lineage.after().valueColumns()) {
      lineage
          .origin(column)
          .filter(old -> old.scd() != column.scd())
          .ifPresent(
              old ->
                  add(
                      "%s changes from type %s to type %s"
                          .formatted(column.name(), old.scd().number(), column.scd().number()),
                      false,
                      "It applies to changes from the next load on."));
    }
    if (source != null) {
      steps.addAll(source.steps());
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

  List<Step> steps() {
    return steps;
  }

  public Install install() {
    return installs.get(0);
  }

  /** The table, and then its work tables. */
  public List<Install> installs() {
    return installs;
  }

  /** The columns that a work table lacks if it left the model under format version 1. */
  public List<ColumnDef> laterColumns(TableDef work) {
    return Stream.of(WorkColumns.IS_GONE, WorkColumns.FROM_LOAD)
        .filter(work.columns()::contains)
        .toList();
  }

  public boolean hasLeft() {
    return hasLeft;
  }

  public @Nullable SourceChange source() {
    return source;
  }

  public @Nullable Extract extract() {
    return load == null ? null : load.extract();
  }

  /** The references whose keys may name rows that a merge or a rebuild has since removed. */
  public List<LinkSql> dangling() {
    return dangling;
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
    return resetsUnknown ? install().unknownValues() : null;
  }

  /** Those that change for inferred members too, if any do. */
  public @Nullable Projection inferredValues() {
    List<Column> changed =
        lineage.after().valueColumns().stream().filter(this::changesUnknown).toList();
    return load == null || changed.isEmpty() ? null : install().unknownValues(changed);
  }

  /** The read whose old capture instance may have to be drained before the upgrade. */
  public @Nullable Extract drained() {
    return load != null
            && source != null
            && source.readsMoreCaptured()
            && !hasLeft
            && !load.extract().isRemote()
        ? load.extract()
        : null;
  }

  /** Whether rejected rows lack a field that a retry would need, or can no longer be retried. */
  public boolean outdatesRejects() {
    if (oldLoad == null || load == null || !oldLoad.screen().quarantines()) {
      return false;
    }
    record Read(String name, String from) {}
    Function<TableLoad, List<Read>> reads =
        each ->
            each.shape().reads().fields().stream()
                .map(field -> new Read(field.jsonName(), field.from()))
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
        || outdatesRejects()
        || (hasLeft && installs.size() > 1)
        || !dangling.isEmpty()
        || (source != null && (source.schedulesResync() || source.startsHistory()));
  }
}
