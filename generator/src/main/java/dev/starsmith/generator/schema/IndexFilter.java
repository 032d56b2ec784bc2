package dev.starsmith.generator.schema;

import dev.starsmith.generator.sql.SqlName;
import org.jspecify.annotations.Nullable;

/** The conditions by which an index leaves rows out. */
public final class IndexFilter {
  private IndexFilter() {}

  public static String without(SqlName column, String value) {
    return column + " <> " + value;
  }

  public static String flagged(SqlName flag, @Nullable String also) {
    return flag + " = 1" + (also == null ? "" : " AND " + also);
  }

  /** The dated rows that history does not show yet. */
  public static String notApplied() {
    return without(WorkColumns.STATE.name(), "'applied'");
  }
}
