package dev.starsmith.generator.importer;

import org.jspecify.annotations.Nullable;

/**
 * A column of a source table.
 *
 * @param type as T-SQL writes it; null for a computed column whose script does not state one
 * @param isPeriod whether it is the start or the end of a system-versioned row
 * @param formula the expression of a computed column; empty if the login may not see it
 */
record SourceColumn(
    String name,
    @Nullable String type,
    boolean isNullable,
    boolean isPeriod,
    @Nullable String collation,
    @Nullable String formula) {
  SourceColumn withType(@Nullable String other) {
    return new SourceColumn(name, other, isNullable, isPeriod, collation, formula);
  }

  SourceColumn withFormula(@Nullable String other) {
    return new SourceColumn(name, type, isNullable, isPeriod, collation, other);
  }

  /** Text that states no collation has that of its database. */
  SourceColumn inDatabaseOf(@Nullable String inherited) {
    boolean isText = type != null && type.matches("(n?(var)?char|n?text|sysname)\\b.*");
    boolean inherits = collation == null || collation.equalsIgnoreCase("DATABASE_DEFAULT");
    return isText && inherits
        ? new SourceColumn(name, type, isNullable, isPeriod, inherited, formula)
        : this;
  }

  boolean isRowVersion() {
    return "timestamp".equals(type) || "rowversion".equals(type);
  }
}
