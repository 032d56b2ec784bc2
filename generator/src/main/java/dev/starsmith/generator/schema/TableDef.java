package dev.starsmith.generator.schema;

import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stored table. This one definition drives its DDL, its shape check and its migration.
 *
 * @param owner the warehouse table that it is, or that it serves
 * @param ownColumns the columns that an adopted table gets if it lacks them
 * @param placement where its rows lie
 */
public record TableDef(
    ObjectName name,
    Table owner,
    List<ColumnDef> columns,
    List<SqlName> ownColumns,
    List<IndexDef> indexes,
    List<ForeignKey> foreignKeys,
    Placement placement) {

  public record ForeignKey(SqlName name, SqlName column, ObjectName table, SqlName key) {}

  /** Whether this is a work table in the control schema. */
  public boolean isAuxiliary() {
    return !name.equals(owner.object());
  }

  public boolean isAdopted() {
    return owner.isAdopted() && !isAuxiliary();
  }

  public boolean isColumnstore() {
    return indexes.stream().anyMatch(IndexDef::isColumnstore);
  }

  public boolean hasMaxColumn() {
    return columns.stream().anyMatch(column -> column.type().size() == SqlType.MAX);
  }

  /** A clustered index that is built only to take the rows somewhere, and is then dropped. */
  public IndexDef carrier(Placement to) {
    List<SqlName> key = new ArrayList<>();
    int room = IndexDef.WIDEST_CLUSTERED_KEY;
    for (SqlName part :
        indexes.stream().filter(IndexDef::isUnique).findFirst().orElseThrow().columns()) {
      int bytes = column(part.text()).orElseThrow().type().bytes();
      if (bytes <= room) {
        key.add(part);
        room -= bytes;
      }
    }
    if (key.isEmpty()) {
      key.add(
          columns.stream()
              .filter(column -> column.type().size() != SqlType.MAX)
              .min(Comparator.comparingInt(column -> column.type().bytes()))
              .orElseThrow()
              .name());
    }
    SqlName index = SqlName.derived("CX_" + name.name().text() + "_Moving");
    return new IndexDef(index, IndexDef.Style.PLAIN, true, key, List.of(), null, null, to);
  }

  public Optional<ColumnDef> column(String columnName) {
    return columns.stream().filter(column -> column.name().matches(columnName)).findFirst();
  }

  public SqlName defaultName(SqlName column) {
    return SqlName.derived("DF_" + name.name().text() + "_" + column.text());
  }

  public @Nullable IndexDef primaryKey() {
    return indexes.stream().filter(IndexDef::isPrimaryKey).findFirst().orElse(null);
  }

  public boolean isDescribed() {
    return !isAuxiliary()
        && (owner.description() != null
            || columns.stream().anyMatch(column -> column.description() != null));
  }

  public boolean hasIdentity() {
    return columns.stream().anyMatch(ColumnDef::isIdentity);
  }
}
