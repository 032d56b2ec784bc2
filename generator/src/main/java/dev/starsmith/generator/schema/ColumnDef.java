package dev.starsmith.generator.schema;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Opaque;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a stored table.
 *
 * @param opaque its declared type, if {@code type} only carries its values
 * @param defaultValue what rows get that do not name the column
 */
public record ColumnDef(
    SqlName name,
    SqlType type,
    @Nullable String collation,
    boolean isNullable,
    boolean isIdentity,
    @Nullable String defaultValue,
    @Nullable String description,
    @Nullable Opaque opaque) {

  public ColumnDef(
      SqlName name,
      SqlType type,
      @Nullable String collation,
      boolean isNullable,
      boolean isIdentity,
      @Nullable String defaultValue,
      @Nullable String description) {
    this(name, type, collation, isNullable, isIdentity, defaultValue, description, null);
  }

  public static ColumnDef nullable(SqlName name, SqlType type) {
    return new ColumnDef(name, type, null, true, false, null, null);
  }

  public static ColumnDef required(SqlName name, SqlType type) {
    return new ColumnDef(name, type, null, false, false, null, null);
  }

  public static ColumnDef of(Column column) {
    return new ColumnDef(
        new SqlName(column.name()),
        column.type(),
        column.collation(),
        true,
        false,
        null,
        column.description(),
        column.opaque());
  }

  public ColumnDef notNull() {
    return new ColumnDef(
        name, type, collation, false, isIdentity, defaultValue, description, opaque);
  }

  /** A column of the same type beside this one. */
  public ColumnDef sibling(String prefix) {
    return new ColumnDef(
        new SqlName(prefix + name.text()), type, collation, true, false, null, null);
  }

  /** A value of this column, in a type that can be compared. */
  public String comparable(String value) {
    return opaque == null ? value : opaque.carried(value);
  }

  public String declaredType() {
    return opaque == null ? type.toString() : Keywords.of(opaque);
  }

  public String collatedType() {
    return declaredType() + (collation == null ? "" : " COLLATE " + collation);
  }

  /** The name, type and nullability, as CREATE TABLE writes them. */
  public String declaration() {
    return name
        + " "
        + collatedType()
        + (isIdentity ? " IDENTITY(1, 1)" : "")
        + (isNullable ? " NULL" : " NOT NULL");
  }
}
