package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A warehouse table: its traits, and the names of its key and its bookkeeping columns. */
public class StoredTable {
  private final Table table;
  private final boolean isVersioned;
  private final List<SqlName> key;

  public StoredTable(Table table) {
    this.table = table;
    this.isVersioned = table.isVersioned();
    this.key =
        table.kind().isTime()
            ? List.of(new SqlName(table.standardColumns().get(0)))
            : table.keyColumns().stream().map(column -> new SqlName(column.name())).toList();
  }

  protected StoredTable(StoredTable other) {
    this.table = other.table;
    this.isVersioned = other.isVersioned;
    this.key = other.key;
  }

  public Table table() {
    return table;
  }

  public ObjectName name() {
    return table.object();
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

  public boolean isJunk() {
    return table.kind() == Kind.JUNK;
  }

  public boolean isClock() {
    return table.kind() == Kind.CLOCK;
  }

  /** The type of a column of its key. */
  public SqlType typeOf(SqlName part) {
    if (table.kind().isTime()) {
      return isCalendar() ? SqlType.DATE : SqlType.parse("time");
    }
    return table.column(part.text()).orElseThrow().type();
  }

  /** The column that is the same on all versions of a member, if it has one. */
  public @Nullable SqlName durableKey() {
    return table.layout().hasDurableKey() ? table.nameOf(Role.DURABLE_KEY) : null;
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

  public SqlName surrogate() {
    return table.isKeyedByDate() ? key.get(0) : table.nameOf(Role.KEY);
  }

  public String unknownKey() {
    return table.isKeyedByDate() ? "NULL" : Integer.toString(table.unknownKey());
  }

  /** Where a current version ends, as a literal. */
  public String endOfTime() {
    return table.layout().endOfTime();
  }

  /** Whether a flag marks its current versions, and not only their end. */
  public boolean hasCurrentFlag() {
    return isExternal()
        ? table.names().containsKey(Role.IS_CURRENT)
        : !table.layout().without().contains(Role.IS_CURRENT);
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

  /** Whether the unknown member may hold a business key that the source also has. */
  public boolean unknownHasKey() {
    return hasUnknownMember()
        && (isForeign()
            || isJunk()
            || table.keyColumns().stream().anyMatch(part -> part.unknown() != null));
  }

  /** Whether rows were written by something other than Starsmith. */
  public boolean isForeign() {
    return table.isAdopted() || isExternal();
  }

  public boolean hasSurrogate() {
    return !isFact();
  }

  public boolean hasUnknownMember() {
    return hasSurrogate() && !table.isKeyedByDate();
  }

  /** Whether a deleted or an inferred row is there, under a flag. */
  public boolean hasMemberFlags() {
    return table.kind() == Kind.DIMENSION;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof StoredTable that && table == that.table;
  }

  @Override
  public final int hashCode() {
    return name().hashCode();
  }
}
