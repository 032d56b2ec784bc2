package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.plan.StoredTable;
import dev.starsmith.generator.schema.Bookkeeping;
import dev.starsmith.generator.sql.Literals;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  /** The number that is the key of a calendar's row. */
  public String dateKey(String alias) {
    return Expressions.dateKey(keyOf(alias));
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
    return isKnown(surrogate().of(alias));
  }

  /** That a key of this table is not the unknown one. */
  public String isKnown(String key) {
    return key + (table().isKeyedByDate() ? " IS NOT NULL" : " <> " + unknownKey());
  }

  /** Every version of the member, or every row of the grain, that has these key values. */
  String rowsOf(String alias, List<String> values) {
    List<String> own = Expressions.each(key(), alias);
    String same = isJunk() ? sameOrNull(own, values) : Expressions.sameKey(own, values);
    return unknownHasKey() ? same + " AND " + isNotUnknown(alias) : same;
  }

  private static String sameOrNull(List<String> left, List<String> right) {
    return IntStream.range(0, left.size())
        .mapToObj(
            i ->
                Expressions.orBothNull(
                    left.get(i) + " = " + right.get(i), left.get(i), right.get(i)))
        .collect(Collectors.joining("\nAND "));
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
    if (hasCurrentFlag()) {
      return currentFlag().of(alias) + " = 1";
    }
    String end = validTo().of(alias);
    return isExternal()
        ? "("
            + end
            + " IS NULL OR YEAR("
            + end
            + ") "
            + (endOfTime().startsWith("'9999") ? "= 9999" : ">= " + endOfTime().substring(1, 5))
            + ")"
        : end + " = " + endOfTime();
  }

  /** 1 for a current version, and 0 for another. */
  public String currentness(String alias) {
    return hasCurrentFlag()
        ? currentFlag().of(alias)
        : "CASE WHEN " + isCurrent(alias) + " THEN 1 ELSE 0 END";
  }

  /** What an UPDATE that sets a version's end must set besides, with a comma before it. */
  public String flagged(int isCurrent) {
    return hasCurrentFlag() ? ", " + currentFlag() + " = " + isCurrent : "";
  }

  /** A version's end, and its flag if there is one. */
  Projection ending(String end, String isCurrent) {
    Projection row = new Projection().add(validTo(), end);
    return hasCurrentFlag() ? row.add(currentFlag(), isCurrent) : row;
  }

  Projection endingAt(String end) {
    return ending(
        end,
        end.equals(endOfTime())
            ? "1"
            : "CASE WHEN " + end + " = " + endOfTime() + " THEN 1 ELSE 0 END");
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
    if (table().kind().isGenerated()) {
      return List.of(isNotUnknown(alias));
    }
    return isFact() ? List.of() : List.of(isNotUnknown(alias), inferred(alias) + " = 0");
  }

  /** The rows that its view of current rows shows. */
  public List<String> isShown(String alias) {
    List<String> conditions = isLive(alias);
    conditions.remove(inferred(alias) + " = 0");
    return conditions;
  }

  /**
   * What a member shows in the columns of which nothing is known.
   *
   * @param withNulls also those that have no `unknown` value
   */
  Projection unknownValues(List<Column> columns, boolean withNulls) {
    Projection row = new Projection();
    for (Column column : columns) {
      if (withNulls || column.unknown() != null) {
        String value =
            column.unknown() == null ? "NULL" : Literals.of(column.unknown(), column.type());
        row.add(new SqlName(column.name()), value);
        if (column.scd() == Scd.VERSION_AND_CURRENT && !table().isKey(column)) {
          row.add(new SqlName(column.scd().companionPrefix() + column.name()), value);
        }
      }
    }
    return row;
  }

  /** The bookkeeping of a member's first row. */
  Projection firstRow(boolean isInferred, String loadId) {
    Projection row = new Projection();
    if (isVersioned()) {
      row.add(validFrom(), Bookkeeping.DAWN);
      row.addAll(endingAt(endOfTime()));
    }
    if (hasMemberFlags()) {
      row.add(deletedFlag(), "0").add(inferredFlag(), isInferred ? "1" : "0");
    }
    return row.addAll(created(loadId));
  }

  Projection created(String loadId) {
    return new Projection().add(createdLoadId(), loadId).add(updatedLoadId(), loadId);
  }
}
