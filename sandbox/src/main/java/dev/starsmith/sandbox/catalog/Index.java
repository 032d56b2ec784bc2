package dev.starsmith.sandbox.catalog;

import dev.starsmith.sandbox.syntax.Ddl;
import java.util.List;
import java.util.Set;

/**
 * An index, or the index behind a key constraint.
 *
 * @param number its index_id
 * @param keySql its key and {@code filterSql} its filter, in PostgreSQL's terms
 */
public record Index(
    int id,
    int number,
    String name,
    Ddl.Role role,
    List<Integer> keys,
    List<Integer> included,
    Set<Integer> filtered,
    String filterText,
    String keySql,
    String filterSql,
    Space.Location location) {
  public boolean isUnique() {
    return isConstraint() || role == Ddl.Role.UNIQUE_INDEX;
  }

  public boolean isConstraint() {
    return role == Ddl.Role.PRIMARY_KEY || role == Ddl.Role.UNIQUE_CONSTRAINT;
  }

  public boolean isClustered() {
    return number == 1;
  }

  public boolean uses(int column) {
    return keys.contains(column)
        || included.contains(column)
        || filtered.contains(column)
        || location.column() == column;
  }

  public String storage() {
    return "i" + id;
  }

  public Index rename(String other) {
    return new Index(
        id, number, other, role, keys, included, filtered, filterText, keySql, filterSql, location);
  }

  /** The statement that creates it in PostgreSQL, where a columnstore is nothing. */
  public String create(Table table) {
    return role == Ddl.Role.COLUMNSTORE
        ? ""
        : "CREATE "
            + (isUnique() ? "UNIQUE " : "")
            + "INDEX "
            + storage()
            + " ON "
            + table.storage()
            + " ("
            + keySql
            + ")"
            + (isUnique() ? " NULLS NOT DISTINCT" : "")
            + (filterSql.isEmpty() ? "" : " WHERE " + filterSql);
  }
}
