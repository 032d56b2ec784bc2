package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlType;

/** The columns that Starsmith adds to a table, and their first values. */
final class Bookkeeping {
  static final SqlType HASH = SqlType.parse("binary(32)");

  private Bookkeeping() {}

  /** Whether NULL in this column is harmless, so that an adopted table can simply be given it. */
  static boolean isOptional(Role role) {
    return switch (role) {
      case IS_DELETED, IS_INFERRED, ROW_HASH, CREATED_LOAD_ID, UPDATED_LOAD_ID -> true;
      default -> false;
    };
  }

  static ColumnDef column(Table table, Role role) {
    SqlType type =
        switch (role) {
          case KEY, REVISION, LOAD_DATE_KEY, PERIOD_DATE_KEY -> SqlType.INT;
          case VALID_FROM, VALID_TO, REVISED_AT, RETIRED_AT -> SqlType.DATETIME2;
          case IS_CURRENT, IS_ACTIVE, IS_DELETED, IS_INFERRED -> SqlType.BIT;
          case ROW_HASH -> HASH;
          case CREATED_LOAD_ID, UPDATED_LOAD_ID -> SqlType.BIGINT;
        };
    boolean isNullable = role == Role.ROW_HASH || (table.isAdopted() && isOptional(role));
    boolean isIdentity = role == Role.KEY && table.kind() == Kind.DIMENSION;
    // These defaults make each existing row a first version when a dimension starts to keep
    // history.
    String first =
        switch (role) {
          case VALID_FROM -> Expressions.DAWN;
          case VALID_TO -> Expressions.DUSK;
          case IS_CURRENT -> "1";
          default -> null;
        };
    String usual = table.kind() == Kind.DIMENSION ? first : null;
    return new ColumnDef(table.nameOf(role), type, null, isNullable, isIdentity, usual, null);
  }

  /** The bookkeeping of a member's first row. */
  static Projection firstRow(TableSql dimension, boolean isInferred, String loadId) {
    Projection row = new Projection();
    if (dimension.isVersioned()) {
      row.add(dimension.validFrom(), Expressions.DAWN);
      row.add(dimension.validTo(), Expressions.DUSK);
      row.add(dimension.currentFlag(), "1");
    }
    if (!dimension.isCalendar()) {
      row.add(dimension.deletedFlag(), "0").add(dimension.inferredFlag(), isInferred ? "1" : "0");
    }
    return row.addAll(created(dimension, loadId));
  }

  static Projection created(TableSql target, String loadId) {
    return new Projection().add(target.createdLoadId(), loadId).add(target.updatedLoadId(), loadId);
  }
}
