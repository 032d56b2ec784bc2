package dev.starsmith.generator.sql;

import org.jspecify.annotations.Nullable;

/**
 * A table, view or function that T-SQL names.
 *
 * @param database null for the database in which the T-SQL runs
 * @param isCall whether an expression calls it. Only the catalog can tell a scalar function from a
 *     method of a column, so such an object may not exist
 */
public record NamedObject(@Nullable SqlName database, ObjectName name, boolean isCall) {

  public static NamedObject table(ObjectName name) {
    return new NamedObject(null, name, false);
  }

  /** The name as a person writes it. */
  public String plain() {
    return (database == null ? "" : database.text() + ".") + name.plain();
  }

  /** The form in which two spellings of one object are equal. */
  public String folded() {
    return SqlName.fold(toString());
  }

  @Override
  public String toString() {
    return (database == null ? "" : database + ".") + name;
  }
}
