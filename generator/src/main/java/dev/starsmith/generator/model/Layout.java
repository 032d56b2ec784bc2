package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlType;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The choices that decide which columns Starsmith adds to a table, and what they hold.
 *
 * @param isStaging it is there for other sources to read, and not for reports
 * @param surrogate null for the usual one: an int IDENTITY in a dimension, and none in a fact
 * @param types of the added columns that do not have their usual one
 * @param without the added columns that are left out
 * @param endOfTime where a current version ends, as a T-SQL literal
 * @param isViewNameTaken another table has the name that its view of current rows would have
 */
public record Layout(
    boolean hasDurableKey,
    @Nullable Clock clock,
    boolean isStaging,
    @Nullable Surrogate surrogate,
    Map<Role, SqlType> types,
    Set<Role> without,
    String endOfTime,
    boolean isViewNameTaken) {

  public static final String USUAL_END = "'9999-12-31'";

  /**
   * A table's own key.
   *
   * @param sequence where its values come from, or null for IDENTITY
   */
  public record Surrogate(SqlType type, @Nullable ObjectName sequence) {}

  public Layout withoutView() {
    return new Layout(hasDurableKey, clock, isStaging, surrogate, types, without, endOfTime, true);
  }

  public @Nullable ObjectName sequence() {
    return surrogate == null ? null : surrogate.sequence();
  }
}
