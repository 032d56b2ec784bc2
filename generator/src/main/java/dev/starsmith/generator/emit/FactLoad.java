package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Period;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.SqlType;
import org.jspecify.annotations.Nullable;

/** Values for {@code load/apply/fact.ftl}: a fact row that is overwritten, or one that is added. */
public final class FactLoad {
  private final ShapeSql shape;
  private final TableSql target;

  private final String rows;
  private final String isThere;

  FactLoad(ShapeSql shape, String rows, String isThere) {
    this.rows = rows;
    this.isThere = isThere.isEmpty() ? "" : isThere + " AND ";
    this.shape = shape;
    this.target = shape.target();
  }

  /** A group that all its rows have left goes in any case, or they would count twice. */
  public boolean removes() {
    LoadRules rules = shape.table().rules();
    // Remembered source rows can leave a group or a key, whatever the source shows.
    return !shape.reads().sourceKey().isEmpty()
        || rules.deletes() == LoadRules.Deletes.REMOVE
        || (!shape.keepsDeleted()
            && (shape.source().where() != null || !rules.replaceBy().isEmpty()));
  }

  private Projection contents(String alias) {
    return shape
        .written(new Projection().copy(Slot.names(shape.slots()), alias))
        .addAll(shape.lags(alias));
  }

  /** The same from a resolved row, which has no hash yet. */
  private Projection resolved() {
    return shape.written(shape.resolved(shape.slots())).addAll(shape.lags("n"));
  }

  public String isNew() {
    return isThere + "n._IsNew = 1";
  }

  public String isChanged() {
    return isThere + "n._IsNew = 0 AND n." + WorkColumns.free("_Differs", shape.table()) + " = 1";
  }

  public Upsert upsert() {
    Projection update = resolved();
    if (!update.isEmpty()) {
      update.add(target.updatedLoadId(), "@LoadId");
    }
    Projection insert = new Projection();
    if (target.isPeriodic()) {
      insert.add(target.periodKey(), "@PeriodKey");
    }
    insert.copy(target.key(), "n").addAll(resolved()).addAll(target.created("@LoadId"));
    return new Upsert(
        shape.merges(),
        target.name(),
        rows,
        target.currentOf("o", "n"),
        update,
        isChanged(),
        insert,
        isNew());
  }

  /** The revision or timespan that follows a grain's last one, {@code l}. */
  public Projection nextVersion() {
    Projection row = new Projection().copy(target.key(), "n").addAll(resolved());
    if (target.isRevisioned()) {
      row.add(target.revision(), "COALESCE(l._Follows, 0) + 1");
      row.add(shape.table().nameOf(Role.LOAD_DATE_KEY), Expressions.dateKey("@Day"));
    }
    return row.add(target.validFrom(), "CASE WHEN l._Since > @At THEN l._Since ELSE @At END")
        .addAll(target.endingAt(target.endOfTime()))
        .addAll(target.created("@LoadId"));
  }

  /** A new revision or timespan {@code v}. */
  public Projection newVersion() {
    Projection row = new Projection().copy(target.key(), "v").addAll(contents("v"));
    if (target.isRevisioned()) {
      row.add(
          target.revision(),
          "v._Follows + ROW_NUMBER() OVER (PARTITION BY v._Member ORDER BY v._Ordinal)");
      row.add(shape.table().nameOf(Role.LOAD_DATE_KEY), Expressions.dateKey("@Day"));
    }
    return row.add(target.validFrom(), "v._From")
        .addAll(target.endingAt("v._To"))
        .addAll(target.created("@LoadId"));
  }

  /** The day that the load stamps on its rows, if its kind does. */
  public @Nullable String day() {
    String clock = Expressions.localClock(shape.source().timeZone());
    Period period = shape.table().period();
    if (period == null) {
      return target.isRevisioned() ? Expressions.cast(clock, SqlType.DATE) : null;
    }
    if (period.periodsBack() > 0) {
      clock =
          "DATEADD(%s, -%s, %s)".formatted(Keywords.of(period.unit()), period.periodsBack(), clock);
    } else if (!period.timeBack().isZero()) {
      clock = "DATEADD(second, -%s, %s)".formatted(period.timeBack().toSeconds(), clock);
    }
    return Expressions.cast(clock, SqlType.DATE);
  }

  /** The first day of the period that {@code @Day} is in, where that is not the day itself. */
  public @Nullable String periodStart() {
    Period period = shape.table().period();
    return switch (period == null ? Period.Unit.DAY : period.unit()) {
      case DAY -> null;
      case WEEK -> "DATEADD(day, -(" + CalendarLoad.daysSinceMonday("@Day") + "), @Day)";
      case MONTH -> "DATEFROMPARTS(YEAR(@Day), MONTH(@Day), 1)";
    };
  }

  public String dayKey() {
    return Expressions.dateKey("@Day");
  }
}
