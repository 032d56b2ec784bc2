package dev.starsmith.generator.schema;

import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlType;

/** The columns that Starsmith adds to a table, and their first values. */
public final class Bookkeeping {
  public static final String DAWN = "'0001-01-01'";
  public static final SqlType HASH = SqlType.parse("binary(32)");

  private Bookkeeping() {}

  /** Whether NULL in this column is harmless, so that an adopted table can simply be given it. */
  public static boolean isOptional(Role role) {
    return switch (role) {
      case DURABLE_KEY, IS_DELETED, IS_INFERRED, ROW_HASH, CREATED_LOAD_ID, UPDATED_LOAD_ID -> true;
      default -> false;
    };
  }

  public static ColumnDef column(Table table, Role role) {
    SqlType usualType =
        switch (role) {
          case KEY, DURABLE_KEY -> table.keyType();
          case REVISION, LOAD_DATE_KEY, PERIOD_DATE_KEY -> SqlType.INT;
          case VALID_FROM, VALID_TO, REVISED_AT, RETIRED_AT -> SqlType.DATETIME2;
          case IS_CURRENT, IS_ACTIVE, IS_DELETED, IS_INFERRED -> SqlType.BIT;
          case ROW_HASH -> HASH;
          case CREATED_LOAD_ID, UPDATED_LOAD_ID -> SqlType.BIGINT;
        };
    SqlType type = table.layout().types().getOrDefault(role, usualType);
    ObjectName sequence = role == Role.KEY ? table.layout().sequence() : null;
    boolean isNullable =
        role == Role.ROW_HASH
            || role == Role.DURABLE_KEY
            || (table.isAdopted() && isOptional(role));
    boolean isIdentity =
        role == Role.KEY
            && table.kind() != Kind.EXTERNAL
            && !table.kind().isTime()
            && sequence == null;
    // These defaults make each existing row a first version when a dimension starts to keep
    // history.
    String first =
        switch (role) {
          case VALID_FROM -> DAWN;
          case VALID_TO -> table.layout().endOfTime();
          case IS_CURRENT -> "1";
          default -> null;
        };
    String usual =
        sequence != null
            ? "NEXT VALUE FOR " + sequence
            : table.kind() == Kind.DIMENSION ? first : null;
    return new ColumnDef(table.nameOf(role), type, null, isNullable, isIdentity, usual, null);
  }
}
