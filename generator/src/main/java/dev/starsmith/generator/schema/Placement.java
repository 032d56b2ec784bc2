package dev.starsmith.generator.schema;

import dev.starsmith.generator.sql.SqlName;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's rows or an index lie.
 *
 * @param space a filegroup or a partition scheme
 * @param column the column that a scheme divides by
 */
public record Placement(Kind kind, @Nullable SqlName space, @Nullable SqlName column) {
  public static final Placement IMPLIED = new Placement(Kind.IMPLIED, null, null);
  public static final Placement DEFAULT_FILEGROUP =
      new Placement(Kind.DEFAULT_FILEGROUP, null, null);
  public static final Placement ALIGNED_IF_POSSIBLE =
      new Placement(Kind.ALIGNED_IF_POSSIBLE, null, null);

  public enum Kind {
    /** No ON clause: a new table takes the default filegroup, and an index follows the rows. */
    IMPLIED,
    NAMED,
    /** The script looks its name up, since to an index ON [default] means the table's place. */
    DEFAULT_FILEGROUP,
    /** With an adopted table's rows, unless they are divided by a column that the key lacks. */
    ALIGNED_IF_POSSIBLE
  }

  public static Placement named(String space, @Nullable SqlName column) {
    return new Placement(Kind.NAMED, new SqlName(space), column);
  }

  public boolean isNamed() {
    return kind == Kind.NAMED;
  }

  /** Whether only the server can tell what the ON clause is. */
  public boolean isLookedUp() {
    return kind == Kind.DEFAULT_FILEGROUP || dependsOnRows();
  }

  public boolean dependsOnRows() {
    return kind == Kind.ALIGNED_IF_POSSIBLE;
  }

  /** The ON clause, or empty. A database project can look nothing up, and says PRIMARY. */
  public String clause() {
    return switch (kind) {
      case IMPLIED, ALIGNED_IF_POSSIBLE -> "";
      case DEFAULT_FILEGROUP -> " ON [PRIMARY]";
      case NAMED -> " ON " + space + (column == null ? "" : " (" + column + ")");
    };
  }

  /** Its name in a sentence. */
  public String words() {
    if (space == null) {
      return "the default filegroup";
    }
    return column == null
        ? "the filegroup " + space.text()
        : "the partition scheme " + space.text() + " (" + column.text() + ")";
  }

  /** The same place once its table's columns have been renamed. */
  public Placement withColumns(UnaryOperator<SqlName> renamed) {
    return column == null ? this : new Placement(kind, space, renamed.apply(column));
  }
}
