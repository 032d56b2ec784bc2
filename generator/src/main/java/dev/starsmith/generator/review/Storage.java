package dev.starsmith.generator.review;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.schema.IndexDef;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.stream.Collectors;

/** A table's indexes and constraints, in words. */
final class Storage {
  private Storage() {}

  static String of(TableDef table) {
    String rows =
        table.isColumnstore()
            ? "columnstore"
            : table.indexes().stream().anyMatch(IndexDef::isClustered) ? "rowstore" : "heap";
    ObjectName sequence = table.owner().layout().sequence();
    return (sequence == null ? "" : "keys from the sequence " + sequence.plain() + "; ")
        + (table.isAdopted() && !table.isColumnstore()
            ? "rows stay where they are"
            : rows + ", on " + table.placement().words());
  }

  static List<String> indexes(TableDef table) {
    return table.indexes().stream().map(Storage::index).toList();
  }

  private static String index(IndexDef index) {
    String style =
        switch (index.style()) {
          case PRIMARY_KEY -> "primary key";
          case UNIQUE -> "unique";
          case PLAIN -> "index";
          case COLUMNSTORE -> "columnstore";
        };
    return index.name().text()
        + ": "
        + (index.isClustered() ? "clustered " : "")
        + style
        + (index.columns().isEmpty() ? "" : " on " + names(index.columns()))
        + (index.included().isEmpty() ? "" : ", including " + names(index.included()))
        + (index.filter() == null ? "" : ", where " + index.filter())
        + (index.compression() == null
            ? ""
            : ", " + Keywords.of(index.compression()) + " compression")
        + (index.placement().isNamed() ? ", on " + index.placement().words() : "");
  }

  static List<String> foreignKeys(TableDef table) {
    return table.foreignKeys().stream()
        .map(key -> key.name().text() + ": " + key.column().text() + " to " + key.table().plain())
        .toList();
  }

  private static String names(List<SqlName> columns) {
    return columns.stream().map(SqlName::text).collect(Collectors.joining(", "));
  }
}
