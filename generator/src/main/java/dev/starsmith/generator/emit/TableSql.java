package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.plan.StoredTable;
import dev.starsmith.generator.schema.Bookkeeping;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A warehouse table as loads address it: the predicates that pick its rows. */
public final class TableSql extends StoredTable {
  TableSql(StoredTable table) {
    super(table);
  }

  /** The table's name in the control tables, as a literal. */
  public String id() {
    return name().name().literal();
  }

  public String keyOf(String alias) {
    return String.join(", ", Expressions.each(key(), alias));
  }

  public String sameKey(String left, String right) {
    return Expressions.sameKey(key(), left, right);
  }

  /** 1 if the row is flagged as deleted. Rows from before an adoption have no flags. */
  public String deleted(String alias) {
    return flag(deletedFlag().of(alias));
  }

  public String inferred(String alias) {
    return flag(inferredFlag().of(alias));
  }

  private String flag(String column) {
    return table().isAdopted() ? "COALESCE(" + column + ", 0)" : column;
  }

  public String isNotUnknown(String alias) {
    return surrogate().of(alias) + " <> " + unknownKey();
  }

  /** Every version of the member, or every row of the grain, that has these key values. */
  String rowsOf(String alias, List<String> values) {
    String same = Expressions.sameKey(Expressions.each(key(), alias), values);
    return unknownHasKey() ? same + " AND " + isNotUnknown(alias) : same;
  }

  public String rowsOf(String alias, String other) {
    return rowsOf(alias, Expressions.each(key(), other));
  }

  /** The one row that a load compares with. */
  String currentOf(String alias, List<String> values) {
    String current = isCurrent(alias);
    return rowsOf(alias, values) + (current == null ? "" : " AND " + current);
  }

  public String currentOf(String alias, String other) {
    return currentOf(alias, Expressions.each(key(), other));
  }

  /** What sets the current row apart from the others of its key, if there can be others. */
  public @Nullable String isCurrent(String alias) {
    if (isPeriodic()) {
      return periodKey().of(alias) + " = @PeriodKey";
    }
    if (!isVersioned()) {
      return null;
    }
    return isExternal() && !table().names().containsKey(Role.IS_CURRENT)
        ? "(" + validTo().of(alias) + " IS NULL OR YEAR(" + validTo().of(alias) + ") = 9999)"
        : currentFlag().of(alias) + " = 1";
  }

  /** The rows that a full read must hold, or else they were deleted. */
  public List<String> isLive(String alias) {
    List<String> conditions = new ArrayList<>();
    String current = isCurrent(alias);
    if (current != null) {
      conditions.add(current);
    }
    if (hasMemberFlags()) {
      conditions.add(deleted(alias) + " = 0");
      conditions.add(inferred(alias) + " = 0");
      conditions.add(isNotUnknown(alias));
    }
    return conditions;
  }

  /** The version that is valid at a time. History that began elsewhere may start late. */
  public String isValidAt(String alias, String time) {
    String started = time + " >= " + instant(validFrom().of(alias));
    if (isForeign()) {
      started =
          "(%s OR NOT EXISTS (SELECT 1 FROM %s AS earlier WHERE %s AND %s < %s))"
              .formatted(
                  started,
                  name(),
                  rowsOf("earlier", alias),
                  validFrom().of("earlier"),
                  validFrom().of(alias));
    }
    return started
        + "\nAND ("
        + time
        + " < "
        + instant(validTo().of(alias))
        + " OR "
        + isCurrent(alias)
        + ")";
  }

  /** An external table's times have any type, and a datetime differs from its own cast. */
  public String instant(String time) {
    return isExternal() ? "CAST(" + time + " AS datetimeoffset)" : time;
  }

  /** The rows that came from the source, and not the unknown member or an inferred one. */
  public List<String> isLoaded(String alias) {
    if (isCalendar()) {
      return List.of(isNotUnknown(alias));
    }
    return isFact() ? List.of() : List.of(isNotUnknown(alias), inferred(alias) + " = 0");
  }

  /** The bookkeeping of a member's first row. */
  Projection firstRow(boolean isInferred, String loadId) {
    Projection row = new Projection();
    if (isVersioned()) {
      row.add(validFrom(), Bookkeeping.DAWN);
      row.add(validTo(), Bookkeeping.DUSK);
      row.add(currentFlag(), "1");
    }
    if (!isCalendar()) {
      row.add(deletedFlag(), "0").add(inferredFlag(), isInferred ? "1" : "0");
    }
    return row.addAll(created(loadId));
  }

  Projection created(String loadId) {
    return new Projection().add(createdLoadId(), loadId).add(updatedLoadId(), loadId);
  }
}
