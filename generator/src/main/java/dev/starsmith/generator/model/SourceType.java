package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * What the source says of one value that a load reads.
 *
 * @param name the type without its size, such as {@code nvarchar}, {@code rowversion} or {@code
 *     xml}
 * @param type the same with its size, or null if no column of a model can have it, or if it is a
 *     decimal whose digits the engine cannot tell
 */
public record SourceType(
    String name, @Nullable SqlType type, boolean isNullable, @Nullable String collation) {

  /**
   * Reads a type as {@link #written} gives it. A bare {@code decimal} has digits that are unknown.
   */
  public static SourceType of(String written, boolean isNullable, @Nullable String collation) {
    if (written.matches("[a-z][a-z0-9_]*")
        && (written.equals("decimal") || !SqlType.names().contains(written))) {
      return new SourceType(written, null, isNullable, collation);
    }
    SqlType type = SqlType.parse(written);
    return new SourceType(type.base().toString(), type, isNullable, collation);
  }

  /** The type with its size. */
  public String written() {
    return type == null ? name : type.toString();
  }
}
