package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A warehouse table as loads address it: its names, and the predicates that pick its rows. */
public final class TableSql {
  private final Table table;
  private final boolean isVersioned;
  private final List<SqlName> key;

  TableSql(Table table) {
    this.table = table;
    this.isVersioned = table.isVersioned();
    this.key =
        table.kind() == Kind.CALENDAR
            ? List.of(new SqlName("Date"))
            : table.keyColumns().stream().map(column -> new SqlName(column.name())).toList();
  }

  public Table table() {
    return table;
  }

  public ObjectName name() {
    return table.object();
  }

  /** The table's name in the control tables, as a literal. */
  public String id() {
    return name().name().literal();
  }

  public boolean isVersioned() {
    return isVersioned;
  }

  public boolean isFact() {
    return table.kind().isFact();
  }

  public boolean isCalendar() {
    return table.kind() == Kind.CALENDAR;
  }

  public boolean isExternal() {
    return table.kind() == Kind.EXTERNAL;
  }

  public boolean isRevisioned() {
    return table.kind() == Kind.REVISIONED;
  }

  public boolean isPeriodic() {
    return table.kind() == Kind.PERIODIC_SNAPSHOT;
  }

  public List<SqlName> key() {
    return key;
  }

  public String keyOf(String alias) {
    return String.join(", ", Expressions.each(key, alias));
  }

  public String sameKey(String left, String right) {
    return Expressions.sameKey(key, left, right);
  }

  public SqlName surrogate() {
    return table.nameOf(Role.KEY);
  }

  public String unknownKey() {
    return Integer.toString(table.unknownKey());
  }

  public SqlName validFrom() {
    return table.nameOf(isRevisioned() ? Role.REVISED_AT : Role.VALID_FROM);
  }

  public SqlName validTo() {
    return table.nameOf(isRevisioned() ? Role.RETIRED_AT : Role.VALID_TO);
  }

  public SqlName currentFlag() {
    return table.nameOf(isRevisioned() ? Role.IS_ACTIVE : Role.IS_CURRENT);
  }

  public SqlName deletedFlag() {
    return table.nameOf(Role.IS_DELETED);
  }

  public SqlName inferredFlag() {
    return table.nameOf(Role.IS_INFERRED);
  }

  public SqlName revision() {
    return table.nameOf(Role.REVISION);
  }

  public SqlName periodKey() {
    return table.nameOf(Role.PERIOD_DATE_KEY);
  }

  public SqlName rowHash() {
    return table.nameOf(Role.ROW_HASH);
  }

  public SqlName createdLoadId() {
    return table.nameOf(Role.CREATED_LOAD_ID);
  }

  public SqlName updatedLoadId() {
    return table.nameOf(Role.UPDATED_LOAD_ID);
  }

  /** 1 if the row is flagged as deleted. Rows from before an adoption have no flags. */
  public String deleted(String alias) {
    return flag(deletedFlag().of(alias));
  }

  public String inferred(String alias) {
    return flag(inferredFlag().of(alias));
  }

  private String flag(String column) {
    return table.isAdopted() ? "COALESCE(" + column + ", 0)" : column;
  }

  /** Whether the unknown member may hold a business key that the source also has. */
  boolean unknownHasKey() {
    return !isFact()
        && (isForeign() || table.keyColumns().stream().anyMatch(part -> part.unknown() != null));
  }

  private boolean isForeign() {
    return table.isAdopted() || isExternal();
  }

  public String isNotUnknown(String alias) {
    return surrogate().of(alias) + " <> " + unknownKey();
  }

  /** Every version of the member, or every row of the grain, that has these key values. */
  String rowsOf(String alias, List<String> values) {
    String same = Expressions.sameKey(Expressions.each(key, alias), values);
    return unknownHasKey() ? same + " AND " + isNotUnknown(alias) : same;
  }

  public String rowsOf(String alias, String other) {
    return rowsOf(alias, Expressions.each(key, other));
  }

  /** The one row that a load compares with. */
  String currentOf(String alias, List<String> values) {
    String current = isCurrent(alias);
    return rowsOf(alias, values) + (current == null ? "" : " AND " + current);
  }

  public String currentOf(String alias, String other) {
    return currentOf(alias, Expressions.each(key, other));
  }

  /** What sets the current row apart from the others of its key, if there can be others. */
  public @Nullable String isCurrent(String alias) {
    if (isPeriodic()) {
      return periodKey().of(alias) + " = @PeriodKey";
    }
    if (!isVersioned) {
      return null;
    }
    return isExternal() && !table.names().containsKey(Role.IS_CURRENT)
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
    if (!isFact()) {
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
}
