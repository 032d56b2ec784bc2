package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.IndexDef;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.Literals;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values for {@code install/table.sql.ftl}: a table that is created, adopted or only checked. */
public record Install(TableDef table, TableSql target) {

  public boolean isAdopted() {
    return table.isAdopted();
  }

  /** Whether something else created the table. */
  public boolean isForeign() {
    return isAdopted() || target.isExternal();
  }

  public List<ColumnDef> ownColumns() {
    return table.columns().stream()
        .filter(column -> table.ownColumns().contains(column.name()))
        .toList();
  }

  /** The columns that have a value in the unknown member; null if the table has no such row. */
  public @Nullable Projection unknownMember() {
    if (table.isAuxiliary() || !target.hasUnknownMember() || target.isExternal()) {
      return null;
    }
    Projection row = new Projection().add(target.surrogate(), target.unknownKey());
    row.addAll(declared(false));
    for (Reference reference : table.owner().references()) {
      ColumnDef column = table.column(reference.column()).orElseThrow();
      row.add(column.name(), String.valueOf(column.defaultValue()));
    }
    return row.addAll(target.firstRow(false, "0"));
  }

  /** Every declared column of the unknown member, those that are NULL included. */
  public Projection unknownValues() {
    return declared(true);
  }

  private Projection declared(boolean withNulls) {
    Projection row = new Projection();
    for (Column column : table.owner().columns()) {
      if (withNulls || column.unknown() != null) {
        String value =
            column.unknown() == null ? "NULL" : Literals.of(column.unknown(), column.type());
        row.add(new SqlName(column.name()), value);
        if (column.scd() == Scd.VERSION_AND_CURRENT && !table.owner().isKey(column)) {
          row.add(new SqlName(column.scd().companionPrefix() + column.name()), value);
        }
      }
    }
    return row;
  }

  /** The columns whose values must differ between any two rows. */
  public List<IndexDef> uniqueIndexes() {
    return table.indexes().stream().filter(IndexDef::isUnique).toList();
  }

  /** What the shape check expects, as rows of name, type, may be absent, must be an identity. */
  public List<String> expected() {
    List<String> rows = new ArrayList<>();
    for (ColumnDef column : table.columns()) {
      boolean isTypeFree =
          target.isExternal() && table.owner().column(column.name().text()).isEmpty();
      rows.add(
          "(%s, %s, %s, %s)"
              .formatted(
                  column.name().literal(),
                  isTypeFree ? "NULL" : "N'" + column.type() + "'",
                  isAdopted() && table.ownColumns().contains(column.name()) ? 1 : 0,
                  column.isIdentity() ? 1 : 0));
    }
    return rows;
  }
}
