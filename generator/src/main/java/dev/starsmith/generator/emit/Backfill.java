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
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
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
   * @param fills the columns and references that are read from the source
   * @param current type 6 columns, which need their current value on every version
   * @param repointed references that may point at the wrong version
   * @param carried kept columns, whose values the versions opened since they left must get
   */
  public record Work(
      List<Fill> fills,
      List<Slot> current,
      List<Lag> lags,
      List<LinkSql> repointed,
      List<ColumnDef> carried,
      boolean rehashes) {
    public List<Slot> read() {
      return fills.stream().map(Fill::slot).toList();
    }

    public boolean isEmpty() {
      return fills.isEmpty() && !recomputes();
    }

    public boolean recomputes() {
      return rehashes
          || !current.isEmpty()
          || !lags.isEmpty()
          || !repointed.isEmpty()
          || !carried.isEmpty();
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
            work.carried().stream().map(ColumnDef::name),
            work.rehashes() ? Stream.of(target.rowHash()) : Stream.<SqlName>of())
        .flatMap(Function.identity())
        .distinct()
        .map(SqlName::text)
        .collect(Collectors.joining(", "));
  }

  private List<Field> fieldsOf(Slot slot) {
    LinkSql link = SlotSql.link(slot);
    return link != null
        ? link.landedFields()
        : shape.reads().values().stream()
            .filter(field -> field.name().equals(slot.name()))
            .toList();
  }

  private List<Field> newFields() {
    return work.read().stream().flatMap(slot -> fieldsOf(slot).stream()).distinct().toList();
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

  /** Set if a personal column is read. */
  public @Nullable Erasure erasure() {
    Extract extract = extract();
    Erasure erasure = extract == null ? null : new Erasure(shape, extract);
    return erasure == null || erasure.landed().isEmpty() ? null : erasure;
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
    if (shape.reads().effective() != null) {
      return Field.names(newFields());
    }
    // Where the backfill leaves changed values alone, a waiting change is a real one.
    return work.fills().stream()
        .filter(fill -> !(fill instanceof Fill.Refined))
        .filter(fill -> !(fill instanceof Fill.Returned back && back.withTable()))
        .map(fill -> fill.slot().name())
        .toList();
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

  /** A field's value in the row {@code l} of a work table, given the source's. */
  private static String kept(Fill fill, Field field, String source) {
    return fill instanceof Fill.Refined
        ? fill.value(field.of("l"), field.of(source))
        : field.of(source);
  }

  private Projection fields(Predicate<Fill> which, BiFunction<Fill, Field, String> value) {
    Projection row = new Projection();
    for (Fill fill : work.fills().stream().filter(which).toList()) {
      fieldsOf(fill.slot()).forEach(field -> row.add(field.name(), value.apply(fill, field)));
    }
    return row;
  }

  /** What a row {@code l} of the work table takes from its own source row. */
  public Projection fieldsFrom(String alias) {
    return fields(fill -> true, (fill, field) -> kept(fill, field, alias));
  }

  /** What a waiting row {@code l} that the source no longer holds takes from its member's. */
  public Projection borrowed() {
    return fields(
        fill -> fill instanceof Fill.New || fill instanceof Fill.Returned,
        (fill, field) -> "COALESCE(" + field.of("l") + ", " + field.of("n") + ")");
  }

  /** What a remembered row {@code l} that the source no longer holds takes from its group. */
  public Projection sharedFrom(String alias) {
    SourceRows rows = new SourceRows(shape);
    return fields(
        fill -> fieldsOf(fill.slot()).stream().allMatch(field -> rows.total(field) == null),
        (fill, field) -> kept(fill, field, alias));
  }

  /** Whether dated rows can give a column to older versions. A correction leaves those alone. */
  private static boolean reachesBack(Fill fill) {
    return fill.slot().scd().opensVersion() && !(fill instanceof Fill.Restated);
  }

  /** What the logged rows {@code l} of an older version take from its last source row. */
  public Projection loggedEarlier() {
    return fields(Backfill::reachesBack, (fill, field) -> kept(fill, field, "n"));
  }

  /** What an older version of dated history takes from the log. */
  public Projection onEarlier() {
    Projection sets = new Projection();
    work.fills().stream()
        .filter(Backfill::reachesBack)
        .forEach(fill -> sets.add(fill.slot().name(), written(fill)));
    return stamped(sets);
  }

  /** The kept columns that the log must take from the table {@code o}, or it would undo them. */
  public Projection relogged() {
    return fields(
        fill -> fill instanceof Fill.Returned && fill.slot().link() == null,
        (fill, field) -> "COALESCE(" + field.of("l") + ", " + field.of("o") + ")");
  }

  /** The stage's columns for a key of the table that was not read. */
  public String unread() {
    List<String> values = new ArrayList<>();
    for (Field field : staged().fields()) {
      values.add(shape.reads().key().contains(field) ? field.of("o") : "NULL");
    }
    return Projection.list(values);
  }

  /** An applied row's new values from its member's, which are tracked for the current version. */
  public Projection logged() {
    String since = target.validFrom().of("o");
    return fields(
        fill -> true,
        (fill, field) ->
            fill.slot().scd().opensVersion()
                ? "CASE WHEN l.[_Effective] >= %s AND s.[_Effective] >= %1$s\n     THEN %s ELSE %s END"
                    .formatted(since, kept(fill, field, "s"), field.of("l"))
                : kept(fill, field, "s"));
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
  public Projection incoming(String source) {
    Projection row = new Projection();
    SourceRows rows = new SourceRows(shape);
    for (Field field : newFields()) {
      row.add(
          field.name(), field.of(!isAggregated() ? source : rows.total(field) == null ? "x" : "t"));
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
    for (Fill fill : work.fills()) {
      Slot slot = fill.slot();
      if (slot.scd().opensVersion() == isCurrentOnly) {
        sets.add(slot.name(), written(fill));
      } else if (slot.scd() == Scd.VERSION_AND_CURRENT && fill instanceof Fill.New) {
        sets.add(Objects.requireNonNull(slot.companion()).name(), shape.landed(slot));
      }
    }
    return stamped(sets);
  }

  private String written(Fill fill) {
    Slot slot = fill.slot();
    String stored = slot.name().of("o");
    String incoming = shape.landed(slot);
    if (fill instanceof Fill.Restated && slot.link() != null) {
      return Objects.requireNonNull(SlotSql.link(slot)).isTraced()
          ? "CASE WHEN %s = %s THEN %s ELSE %1$s END"
              .formatted(incoming, SlotSql.stored(slot, "o"), stored)
          : incoming;
    }
    // The remembered rows are already refined, and the totals follow them.
    return fill instanceof Fill.Refined && isAggregated() && workTable() != null
        ? incoming
        : fill.value(stored, incoming);
  }

  /** The restated references, which keep their version while their member is the same. */
  public List<LinkSql> traced() {
    return work.fills().stream()
        .filter(Fill.Restated.class::isInstance)
        .map(fill -> SlotSql.link(fill.slot()))
        .filter(Objects::nonNull)
        .toList();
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
    return sets.isEmpty() ? sets : shape.written(sets).add(target.updatedLoadId(), "@LoadId");
  }
}
