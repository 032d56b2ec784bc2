package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.IndexDef;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.List;
import java.util.Objects;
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
    SqlName durable = target.durableKey();
    if (durable != null) {
      row.add(durable, target.unknownKey());
    }
    row.addAll(declared(false));
    for (Reference reference : table.owner().references()) {
      ColumnDef column = table.column(reference.column()).orElseThrow();
      row.add(column.name(), Objects.requireNonNullElse(column.defaultValue(), "NULL"));
    }
    return row.addAll(target.firstRow(false, "0"));
  }

  /** Every declared column of the unknown member, those that are NULL included. */
  public Projection unknownValues() {
    return declared(true);
  }

  /** The same for some of its columns. */
  public Projection unknownValues(List<Column> columns) {
    return target.unknownValues(columns, true);
  }

  private Projection declared(boolean withNulls) {
    return target.unknownValues(table.owner().columns(), withNulls);
  }

  /** The columns whose values must differ between any two rows. */
  public List<IndexDef> uniqueIndexes() {
    return table.indexes().stream().filter(IndexDef::isUnique).toList();
  }

  /** The added columns that an expression over the adopted row {@code o} fills. */
  public Projection filled() {
    Projection filled = new Projection();
    for (Column column : table.owner().columns()) {
      UserSql value = column.adoptedFrom();
      if (value != null) {
        SqlName name = new SqlName(column.name());
        filled.add(name, "COALESCE(" + name.of("o") + ", " + value + ")");
      }
    }
    return filled;
  }

  /** The unique indexes that an adopted table's rows can be held against before it is altered. */
  public List<IndexDef> checkedIndexes() {
    return uniqueIndexes().stream()
        .filter(index -> table.ownColumns().stream().noneMatch(index::uses))
        .toList();
  }

  /** What the shape check expects of each column, and the settings that would cure a mismatch. */
  public List<String> expected() {
    return table.columns().stream().map(column -> new Expectation(this, column).row()).toList();
  }
}
