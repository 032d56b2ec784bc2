package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.plan.Definitions;
import dev.starsmith.generator.plan.apply.Apply;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values for {@code load/procedure.sql.ftl}: the steps that one table's load needs. */
public final class TableLoad {
  private final ShapeSql shape;
  private final Extract extract;
  private final List<LinkSql> referrers;
  private final @Nullable TableSql calendar;
  private final Journals journals;

  /**
   * Plans a load.
   *
   * @param referrers every reference into this table
   * @param calendar the calendar that receives the day that the load stamps on its rows
   */
  TableLoad(
      ShapeSql shape, List<LinkSql> referrers, @Nullable TableSql calendar, Journals journals) {
    this.shape = shape;
    this.extract = Extract.of(shape);
    this.referrers = referrers;
    this.calendar = calendar;
    this.journals = journals;
  }

  public Journals journals() {
    return journals;
  }

  public ShapeSql shape() {
    return shape;
  }

  public TableSql target() {
    return shape.target();
  }

  public LoadRules rules() {
    return shape.table().rules();
  }

  public ObjectName procedure() {
    return shape.settings().serving("Load", shape.table());
  }

  public Apply apply() {
    return shape.apply();
  }

  /** The name of the template in {@code load/apply/} that writes the table. */
  public String writer() {
    return target().isFact() ? "fact" : "dimension";
  }

  public Extract extract() {
    return extract;
  }

  public Checks checks() {
    return new Checks(shape, extract);
  }

  public @Nullable Range range() {
    return Range.of(this);
  }

  public @Nullable Erasure erasure() {
    return Erasure.isNeeded(shape.table()) ? new Erasure(shape, extract()) : null;
  }

  public Screen screen() {
    return extract.screen();
  }

  public @Nullable SourceRows sourceRows() {
    return shape.table().isAggregated() || !shape.reads().sourceKey().isEmpty()
        ? new SourceRows(shape)
        : null;
  }

  public @Nullable Observations observations() {
    return shape.reads().effective() == null ? null : new Observations(shape);
  }

  public @Nullable Timeline timeline() {
    return apply().hasTimeline() ? new Timeline(shape) : null;
  }

  public @Nullable DimensionLoad dimension() {
    return target().isFact() ? null : new DimensionLoad(shape, timeline() != null, applied());
  }

  public @Nullable FactLoad fact() {
    return target().isFact() ? new FactLoad(shape, applied(), screen().isThere("n")) : null;
  }

  /** The temporary table that holds the rows once they are screened and remembered. */
  public String rows() {
    if (shape.reads().effective() != null) {
      return "#History";
    }
    return shape.table().isAggregated() ? "#Grouped" : "#Landed";
  }

  /** The temporary table that holds them with their surrogate keys, if no timeline does. */
  public String resolved() {
    return screen().resolvesWhileLanding() ? "#Landed" : "#Changes";
  }

  /** What the apply step reads. */
  public String applied() {
    if (isBatched()) {
      return "#Batch";
    }
    return timeline() == null ? resolved() : rows();
  }

  /** A load that a check may roll back must be one transaction. */
  public boolean isBatched() {
    return rules().firstLoadBatch() > 0 && !checks().canStopFirstLoad();
  }

  /** The temporary tables that each batch creates. */
  public List<String> batchTables() {
    List<String> tables = new ArrayList<>(List.of("#Batch"));
    if (timeline() != null) {
      tables.addAll(List.of("#Timeline", "#Members", "#Opened", "#Versions"));
      if (!target().isFact()) {
        tables.add("#Changes");
      }
    }
    DimensionLoad dimension = dimension();
    if (dimension != null && !dimension.fixed().isEmpty()) {
      tables.add("#Offered");
    }
    return tables;
  }

  /** The calendars that may get days from this load. */
  public List<TableSql> calendars() {
    return Stream.concat(
            Stream.ofNullable(calendar),
            completed().stream().map(LinkSql::dimension).filter(TableSql::isCalendar))
        .distinct()
        .toList();
  }

  /** The references that may add to their dimension, in the order in which locks are taken. */
  public List<LinkSql> completed() {
    return completed(shape.links());
  }

  static List<LinkSql> completed(List<LinkSql> links) {
    return links.stream()
        .filter(LinkSql::addsMembers)
        .sorted(Comparator.comparing(link -> SqlName.fold(link.dimension().table().id())))
        .toList();
  }

  public @Nullable TableSql calendar() {
    return calendar;
  }

  /** The references that follow their row's time from version to version. */
  public List<LinkSql> timedReferrers() {
    return referrers.stream().filter(LinkSql::isTimed).toList();
  }

  public List<LinkSql> untimedReferrers() {
    return referrers.stream().filter(link -> !link.isTimed()).toList();
  }

  public @Nullable ObjectName currentView() {
    return shape.table().currentView();
  }

  public String storedColumns() {
    List<ColumnDef> columns = Definitions.of(shape).get(0).columns();
    return Projection.list(columns.stream().map(column -> column.name().of("o")).toList());
  }

  /** Whether a later load must know that this one left rows. */
  public boolean recordsRows() {
    return extract.isIncremental() || isBatched() || target().isPeriodic();
  }

  /** The rows {@code o} that have a hash, or null if the table compares columns. */
  public @Nullable String hashedRows() {
    if (shape.hash("o") == null) {
      return null;
    }
    List<String> conditions = new ArrayList<>(target().isLoaded("o"));
    String stored = target().rowHash().of("o");
    conditions.add(
        (shape.table().isAdopted() ? stored : "COALESCE(" + stored + ", 0x00)") + " <> h._Hash");
    return String.join(" AND ", conditions);
  }

  public List<LinkSql> referrers() {
    return referrers;
  }

  /**
   * Whether a load of many new rows takes a table lock, under which they can be logged minimally.
   */
  public boolean insertsInBulk() {
    return shape.settings().dialect().hasStorageOptions() && !isBatched();
  }
}
