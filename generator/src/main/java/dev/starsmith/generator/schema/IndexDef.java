package dev.starsmith.generator.schema;

import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An index that Starsmith owns.
 *
 * @param compression null where none is written
 */
public record IndexDef(
    SqlName name,
    Style style,
    boolean isClustered,
    List<SqlName> columns,
    List<SqlName> included,
    @Nullable String filter,
    Physical.@Nullable Compression compression,
    Placement placement) {
  /** In bytes. */
  public static final int WIDEST_CLUSTERED_KEY = 900;

  public enum Style {
    PRIMARY_KEY,
    UNIQUE,
    PLAIN,
    COLUMNSTORE
  }

  public boolean isPrimaryKey() {
    return style == Style.PRIMARY_KEY;
  }

  public boolean isColumnstore() {
    return style == Style.COLUMNSTORE;
  }

  public boolean isUnique() {
    return style == Style.UNIQUE;
  }

  public boolean uses(SqlName column) {
    return columns.contains(column) || included.contains(column);
  }

  /** The WITH clause, or empty. */
  public String options() {
    return compression == null ? "" : " WITH (DATA_COMPRESSION = " + compression + ")";
  }

  /** Whether it takes the table's rows to its own place. A columnstore cannot repartition them. */
  public boolean carriesRows() {
    return isClustered && !isColumnstore();
  }

  public IndexDef with(Physical.@Nullable Compression otherCompression, Placement otherPlacement) {
    return new IndexDef(
        name, style, isClustered, columns, included, filter, otherCompression, otherPlacement);
  }

  /** The same index once its table's columns have been renamed. */
  public IndexDef withColumns(UnaryOperator<SqlName> renamed) {
    return new IndexDef(
        name,
        style,
        isClustered,
        columns.stream().map(renamed).toList(),
        included.stream().map(renamed).toList(),
        filter,
        compression,
        placement.withColumns(renamed));
  }
}
