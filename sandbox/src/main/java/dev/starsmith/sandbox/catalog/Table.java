package dev.starsmith.sandbox.catalog;

import static java.util.Objects.requireNonNull;

import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Ddl;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table. Once it is in the catalog it is never changed, but replaced by a changed copy. */
public final class Table implements Entity {
  public final Database database;
  public final List<Column> columns = new ArrayList<>();
  public final List<Index> indexes = new ArrayList<>();
  public final List<Constraint> constraints = new ArrayList<>();
  public int lastColumnId;

  /** The id of its history table while system versioning is on, else 0. */
  public int history;

  /** The oldest Change Tracking version that is still valid, or -1 if it is not tracked. */
  public long trackedFrom = -1;

  /** Where its rows lie. A clustered index moves them, and leaves them there when it is dropped. */
  public Space.Location location;

  private final int id;
  private final String schema;
  private final String name;

  /** The schema of a temporary table or a table variable is empty. */
  public Table(int id, Database database, String schema, String name) {
    this.id = id;
    this.database = database;
    this.schema = schema;
    this.name = name;
    this.location = new Space.Location(database.defaultFilegroup(), 0);
  }

  public Table copy() {
    return rename(name);
  }

  public Table rename(String other) {
    Table copy = new Table(id, database, schema, other);
    copy.columns.addAll(columns);
    copy.indexes.addAll(indexes);
    copy.constraints.addAll(constraints);
    copy.lastColumnId = lastColumnId;
    copy.location = location;
    copy.history = history;
    copy.trackedFrom = trackedFrom;
    return copy;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public String schema() {
    return schema;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String type() {
    return "U";
  }

  public boolean isPrivate() {
    return schema.isEmpty();
  }

  public boolean isVariable() {
    return isPrivate() && name.startsWith("@");
  }

  public String storageSchema() {
    return isPrivate() ? "pg_temp" : database.storage();
  }

  /** Its qualified name in PostgreSQL. */
  public String storage() {
    return storageSchema() + ".t" + id;
  }

  public String sequence() {
    return storage() + "_identity";
  }

  /** Where Change Tracking logs its keys. */
  public String changeLog() {
    return storage() + "_changes";
  }

  public @Nullable Column find(String column) {
    for (Column candidate : columns) {
      if (candidate.name().equalsIgnoreCase(column)) {
        return candidate;
      }
    }
    return null;
  }

  public Column column(String column) {
    Column found = find(column);
    if (found == null) {
      throw SqlError.compile(207, "Invalid column name '%s'.", column);
    }
    return found;
  }

  public Column column(int columnId) {
    return requireNonNull(first(column -> column.id() == columnId));
  }

  public @Nullable Column first(Predicate<Column> test) {
    return columns.stream().filter(test).findFirst().orElse(null);
  }

  public List<Column> stored() {
    return columns.stream().filter(Column::isStored).toList();
  }

  public @Nullable Index index(Predicate<Index> test) {
    return indexes.stream().filter(test).findFirst().orElse(null);
  }

  public List<Column> primaryKey() {
    Index key = index(index -> index.role() == Ddl.Role.PRIMARY_KEY);
    return key == null ? List.of() : key.keys().stream().map(this::column).toList();
  }

  public @Nullable Constraint defaultOf(Column column) {
    return constraints.stream()
        .filter(rule -> rule.type().equals("D") && rule.columns().contains(column.id()))
        .findFirst()
        .orElse(null);
  }

  @Override
  public String toString() {
    return isPrivate() ? name : schema + "." + name;
  }
}
