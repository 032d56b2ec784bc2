package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import org.jspecify.annotations.Nullable;

/**
 * A column that the model declares.
 *
 * @param type for an opaque column, the type that carries its values
 * @param adoptedFrom what fills it in an adopted table that lacks it
 * @param from what it reads; for a {@code count}, null counts rows
 * @param isPersonal whether erasing a member clears it
 * @param unknown its value in the unknown member, as written
 */
public record Column(
    String name,
    SqlType type,
    @Nullable Opaque opaque,
    @Nullable UserSql from,
    Scd scd,
    boolean isRequired,
    boolean isPersonal,
    @Nullable String unknown,
    @Nullable String collation,
    @Nullable Aggregate aggregate,
    @Nullable String description,
    @Nullable String renamedFrom,
    @Nullable UserSql adoptedFrom,
    Span span) {

  public enum Aggregate {
    SUM,
    COUNT,
    MIN,
    MAX
  }

  /** What the column reads: its {@code from}, or else the source column of its own name. */
  public UserSql source() {
    return from == null ? UserSql.column(name) : from;
  }
}
