package dev.starsmith.sandbox.catalog;

import dev.starsmith.sandbox.types.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A filegroup or a partition scheme. It is only a name: PostgreSQL stores all rows alike.
 *
 * @param parameter the type that a scheme divides by, if its function is known
 */
public record Space(int id, String name, boolean isScheme, @Nullable SqlType parameter) {
  public static final Space PRIMARY = new Space(1, "PRIMARY", false, null);

  /** Where rows or an index lie. {@code column} is the partitioning column's id, or 0. */
  public record Location(Space space, int column) {
    public boolean isPartitioned() {
      return space.isScheme();
    }
  }
}
