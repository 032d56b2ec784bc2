package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values for {@code migrate/backfill.sql.ftl}. The stage {@code s} has a row for each key: with the
 * new values if the source has it, and without if stored columns must still be recomputed.
 */
public final class Backfill {
  /** Below the 5,000 locks at which SQL Server locks the whole table. */
  private static final int ROWS_PER_BATCH = 4000;

  private static final int ROWS_PER_KEY_WITH_HISTORY = 4;

  private final ShapeSql shape;
  private final TableSql target;
  private final Work work;
  private final Warehouse.Step step;
  private final String folder;

  /**
   * What there is to fill.
   *
   * @param read new columns and references, from the source
   * @param current columns that have become type 6, and need their current value on every version
   * @param repointed references whose {@code as_of} has changed
   */
  public record Work(
      List<Slot> read,
      List<Slot> current,
      List<Lag> lags,
      List<LinkSql> repointed,
      boolean rehashes) {
    public boolean isEmpty() {
      return read.isEmpty() && !recomputes();
    }

    public boolean recomputes() {
      return rehashes || !current.isEmpty() || !lags.isEmpty() || !repointed.isEmpty();
    }
  }

  public Backfill(ShapeSql shape, Work work, Warehouse.Step step, String folder) {
    this.shape = shape;
    this.target = shape.target();
    this.work = work;
    this.step = step;
    this.folder = folder;
  }

  public ShapeSql shape() {
    return shape;
  }

  public TableSql target() {
    return target;
  }

  public Work work() {
    return work;
  }

  public String folder() {
    return folder;
  }

  public ObjectName procedure() {
    return shape.settings().serving("Refill", shape.table());
  }

  public ObjectName stage() {
    return shape.settings().serving("Staged", shape.table());
  }

  public int batchSize() {
    boolean hasHistory =
        target.isVersioned() || target.isPeriodic() || shape.reads().effective() != null;
    return hasHistory ? ROWS_PER_BATCH / ROWS_PER_KEY_WITH_HISTORY : ROWS_PER_BATCH;
  }

  public String description() {
    return Stream.of(
            work.read().stream().map(Slot::name),
            work.current().stream().map(slot -> Objects.requireNonNull(slot.companion()).name()),
            work.lags().stream().map(lag -> new SqlName(lag.name())),
            work.repointed().stream().map(LinkSql::column),
            work.rehashes() ? Stream.of(target.rowHash()) : Stream.<SqlName>of())
        .flatMap(Function.identity())
        .map(SqlName::text)
        .collect(Collectors.joining(", "));
  }

  private List<Field> fieldsOf(Slot slot) {
    LinkSql link = SlotSql.link(slot);
    return link != null
        ? link.fields()
        : shape.reads().values().stream()
            .filter(field -> field.name().equals(slot.name()))
            .toList();
  }

  private List<Field> newFields() {
    return work.read().stream().flatMap(slot -> fieldsOf(slot).stream()).toList();
  }

  /** The read of the key and the new values, or null if nothing comes from the source. */
  public @Nullable Extract extract() {
    if (work.read().isEmpty()) {
      return null;
    }
    List<Field> fields = new ArrayList<>(shape.reads().fields());
    fields.removeAll(shape.reads().contents());
    fields.addAll(newFields());
    return Extract.whole(shape, fields);
  }

  /** The fields of the staging table. */
  public Key staged() {
    Extract extract = extract();
    return new Key(
        extract == null ? shape.reads().key() : extract.landing().fields(),
        shape.settings().dialect());
  }

  public Screen screen() {
    return Objects.requireNonNull(extract()).screen();
  }

  /** The names under which loads must protect what was read. */
  public List<SqlName> guardedColumns() {
    return shape.reads().effective() == null ? Slot.names(work.read()) : Field.names(newFields());
  }

  public List<LinkSql> links() {
    return work.read().stream().map(SlotSql::link).filter(Objects::nonNull).toList();
  }

  public List<LinkSql> completed() {
    return TableLoad.completed(links());
  }

  public List<TableSql> calendars() {
    return completed().stream()
        .map(LinkSql::dimension)
        .filter(TableSql::isCalendar)
        .distinct()
        .toList();
  }

  /** The dimensions that must have loaded since the upgrade. */
  public List<TableSql> dimensions() {
    return links().stream()
        .map(LinkSql::dimension)
        .filter(step.after()::contains)
        .distinct()
        .toList();
  }

  public boolean isAggregated() {
    return shape.table().isAggregated() && !work.read().isEmpty();
  }

  /** The work table that must hold the new fields too, if there is one. */
  public @Nullable ObjectName workTable() {
    if (work.read().isEmpty()) {
      return null;
    }
    if (shape.reads().effective() != null) {
      return shape.observations();
    }
    return isAggregated() && !shape.reads().sourceKey().isEmpty() ? shape.sourceRows() : null;
  }

  public boolean isLogged() {
    return shape.reads().effective() != null && !work.read().isEmpty();
  }

  public Projection fieldsFrom(String alias) {
    return new Projection().copy(Field.names(newFields()), alias);
  }

  /** The stage's columns for a key of the table that was not read. */
  public String unread() {
    List<String> values = new ArrayList<>();
    for (Field field : staged().fields()) {
      values.add(shape.reads().key().contains(field) ? field.of("o") : "NULL");
    }
    return Projection.list(values);
  }

  /** A logged row's new values: the version's own if it is in or after the current version. */
  public Projection logged() {
    Projection row = new Projection();
    for (Slot slot : work.read()) {
      for (Field field : fieldsOf(slot)) {
        String kept =
            "CASE WHEN l._State = 'new' THEN COALESCE("
                + field.of("l")
                + ", "
                + field.of("s")
                + ")";
        row.add(
            field.name(),
            slot.scd().opensVersion()
                ? kept
                    + " WHEN l.[_Effective] >= "
                    + target.validFrom().of("o")
                    + " THEN "
                    + field.of("s")
                    + " END"
                : kept + " ELSE " + field.of("s") + " END");
      }
    }
    return row;
  }

  /** A group's new values that are added up over its rows {@code r}. */
  public Projection totals() {
    Projection totals = new Projection();
    SourceRows rows = new SourceRows(shape);
    for (Field field : newFields()) {
      String total = rows.total(field);
      if (total != null) {
        totals.add(field.name(), total);
      }
    }
    return totals;
  }

  /** A group's new values that all its rows {@code r} share. */
  public Projection shared() {
    SourceRows rows = new SourceRows(shape);
    return new Projection()
        .copy(
            Field.names(newFields().stream().filter(field -> rows.total(field) == null).toList()),
            "r");
  }

  /** An order in which a row that was filled comes before one that the source has purged. */
  public String sharedDescending() {
    SourceRows rows = new SourceRows(shape);
    return newFields().stream()
        .filter(field -> rows.total(field) == null)
        .map(field -> field.of("r") + " DESC")
        .collect(Collectors.joining(", "));
  }

  /** The row {@code n} that values and lookups read: the new fields, and each stored time. */
  public Projection incoming() {
    Projection row = new Projection();
    SourceRows rows = new SourceRows(shape);
    for (Field field : newFields()) {
      row.add(
          field.name(), field.of(!isAggregated() ? "s" : rows.total(field) == null ? "x" : "t"));
    }
    List<SqlName> read = Field.names(newFields());
    List<SqlName> times =
        links().stream()
            .map(LinkSql::asOf)
            .filter(Objects::nonNull)
            .map(ColumnDef::name)
            .filter(name -> !read.contains(name))
            .distinct()
            .toList();
    return row.copy(times, "o");
  }

  /** What is set on the current row alone, or else on every row of a key. */
  private Projection filled(boolean isCurrentOnly) {
    Projection sets = new Projection();
    for (Slot slot : work.read()) {
      if (slot.scd().opensVersion() == isCurrentOnly) {
        sets.add(slot.name(), shape.landed(slot));
      } else if (slot.scd() == Scd.VERSION_AND_CURRENT) {
        sets.add(Objects.requireNonNull(slot.companion()).name(), shape.landed(slot));
      }
    }
    return stamped(sets);
  }

  public Projection onCurrent() {
    return filled(true);
  }

  public Projection onAll() {
    return filled(false);
  }

  public Projection currentValues() {
    Projection sets = new Projection();
    work.current()
        .forEach(
            slot ->
                sets.add(Objects.requireNonNull(slot.companion()).name(), slot.name().of("now")));
    return stamped(sets);
  }

  public Projection lagValues() {
    Projection sets = new Projection();
    work.lags().forEach(lag -> sets.add(new SqlName(lag.name()), shape.lag(lag, "o")));
    return stamped(sets);
  }

  private Projection stamped(Projection sets) {
    return sets.isEmpty() ? sets : sets.add(target.updatedLoadId(), "@LoadId");
  }
}
