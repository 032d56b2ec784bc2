package dev.starsmith.generator.importer;

import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a warehouse holds a source column.
 *
 * @param type null if the user must choose one
 * @param isCast whether the source's type cannot be compared, and is read through a CAST
 */
record StoredType(@Nullable SqlType type, boolean isCast) {
  private static final int MOST_UNICODE = 4000;

  private static final Map<String, String> CASTS =
      Map.of(
          "text", "varchar(max)",
          "ntext", "nvarchar(max)",
          "xml", "nvarchar(max)",
          "json", "nvarchar(max)",
          "vector", "nvarchar(max)",
          "sql_variant", "nvarchar(max)",
          "hierarchyid", "nvarchar(4000)",
          "image", "varbinary(max)",
          "geography", "varbinary(max)",
          "geometry", "varbinary(max)");

  /** What a declaration means where a model wants it spelled out. */
  private static final Map<String, String> IMPLIED =
      Map.of(
          "sysname", "nvarchar(128)",
          "timestamp", "binary(8)",
          "rowversion", "binary(8)",
          "decimal", "decimal(18,0)",
          "numeric", "decimal(18,0)",
          "dec", "decimal(18,0)");

  static StoredType of(SourceColumn column) {
    StoredType read = asRead(column);
    SqlType type = read.type();
    if (type == null
        || !type.toString().matches("(var)?char.*")
        || !Collations.needsUnicode(column.collation())) {
      return read;
    }
    boolean fits = type.toString().matches(".*\\d\\)") && type.bytes() <= MOST_UNICODE;
    return new StoredType(SqlType.parse(fits ? "n" + type : "nvarchar(max)"), read.isCast());
  }

  /** The type of what {@link #read} gives. */
  static StoredType asRead(SourceColumn column) {
    String declared = column.type();
    if (declared == null) {
      return new StoredType(null, false);
    }
    String cast = CASTS.get(declared.replaceFirst("\\(.*", ""));
    if (cast != null) {
      return new StoredType(SqlType.parse(cast), true);
    }
    boolean lacksLength = declared.matches("n?(var)?(char|binary)");
    try {
      String type = lacksLength ? declared + "(1)" : IMPLIED.getOrDefault(declared, declared);
      return new StoredType(SqlType.parse(type), false);
    } catch (IllegalArgumentException e) {
      return new StoredType(null, false);
    }
  }

  /** The type in a key, which an index must hold. A longer value is a bad row, never cut. */
  @Nullable SqlType inKey() {
    return isCast ? SqlType.parse("nvarchar(400)") : type;
  }

  /** The {@code from} that reads the column. */
  static String read(SourceColumn column) {
    String formula = column.formula();
    String quoted = formula == null ? new SqlName(column.name()).toString() : formula;
    StoredType read = asRead(column);
    if (read.isCast()) {
      return "CAST(" + quoted + " AS " + read.type() + ")";
    }
    if (formula != null) {
      return formula;
    }
    boolean isPlain = column.name().matches("(?i)(?!null$|\\w+_(user|timestamp)$)[a-z]\\w*");
    return isPlain ? column.name() : quoted;
  }
}
