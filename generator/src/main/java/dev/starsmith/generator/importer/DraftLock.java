package dev.starsmith.generator.importer;

import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lock of a draft. It has every column of each table, so that the draft may be edited. */
final class DraftLock {
  private DraftLock() {}

  /** A table with a column whose type is not known stays unlocked. */
  static Map<String, Lock.Entry> of(Iterable<Draft.Entry> entries) {
    Map<String, Lock.Entry> tables = new HashMap<>();
    for (Draft.Entry entry : entries) {
      SourceTable table = entry.table();
      Map<String, SourceType> values = new HashMap<>();
      if (table.columns.values().stream().allMatch(column -> add(column, values))) {
        List<List<String>> keys =
            table.keys.stream()
                .map(SourceTable.Key::columns)
                .filter(key -> !key.isEmpty())
                .toList();
        tables.put(
            entry.name(),
            new Lock.Entry(Lock.sourceOf(table.name.plain(), entry.system()), values, keys));
      }
    }
    return tables;
  }

  private static boolean add(SourceColumn column, Map<String, SourceType> values) {
    StoredType stored = StoredType.asRead(column);
    SqlType type = stored.type();
    if (type == null) {
      return false;
    }
    String written = column.isRowVersion() ? "rowversion" : type.toString();
    values.put(
        UserSql.columnOrExpression(StoredType.read(column)).toString(),
        SourceType.of(
            written,
            column.isNullable() || stored.isCast() || column.formula() != null,
            column.collation()));
    return true;
  }
}
