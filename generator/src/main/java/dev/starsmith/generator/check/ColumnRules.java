package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;

/** The rules for keys, aggregates and lags, and SQL Server's limits on a row. */
final class ColumnRules {
  private static final int MOST_COLUMNS = 950;
  private static final int MOST_FIXED_BYTES = 7700;
  private static final int VERSION_BYTES = 8;

  private ColumnRules() {}

  /** Says whether the table is small enough for SQL Server, and so for the other rules. */
  static boolean checkSize(Findings findings) {
    Table table = findings.table();
    int columns = table.references().size() + table.lags().size();
    int fixedBytes = columns * SqlType.INT.bytes();
    for (Column column : table.columns()) {
      int copies = column.scd().companionPrefix() == null ? 1 : 2;
      SqlType type = column.type();
      columns += copies;
      fixedBytes += type.hasLength() && !type.isPadded() ? 0 : copies * type.bytes();
    }
    if (columns > MOST_COLUMNS || fixedBytes > MOST_FIXED_BYTES) {
      findings.error(
          "limit",
          table.span(),
          "a table holds at most 950 columns, with at most 7,700 bytes of fixed length",
          "split the table, or use variable-length types");
    }
    return columns <= MOST_COLUMNS;
  }

  static void check(Findings findings) {
    Table table = findings.table();
    checkKey(findings, table);
    LayoutRules.check(findings);
    for (Column column : table.columns()) {
      checkAggregate(findings, column);
      findings.conflict(
          table.isEffectiveDated() && column.scd() == Scd.PREVIOUS && !table.isKey(column),
          column.span(),
          "type 3 cannot go with `effective`: which value is the previous one would depend on the order of arrival",
          "write `scd: 6`, which keeps every value and the current one");
    }
    for (Lag lag : table.lags()) {
      findings.dateColumn(lag.from(), "from");
      findings.dateColumn(lag.to(), "to");
    }
  }

  private static void checkKey(Findings findings, Table table) {
    String word = table.kind().isFact() ? "grain" : "key";
    for (Located part : table.key()) {
      findings
          .column(part, word)
          .ifPresent(
              column ->
                  findings.conflict(
                      column.aggregate() != null,
                      part.span(),
                      "'" + column.name() + "' is in the grain, so it cannot be aggregated",
                      "remove its `aggregate`, or take it out of the grain"));
    }
    if (!table.key().isEmpty()) {
      boolean hasVersions =
          table.isVersioned() || table.period() != null || table.isEffectiveDated();
      List<SqlType> types = table.keyColumns().stream().map(Column::type).toList();
      findings.indexKey(
          types, hasVersions ? VERSION_BYTES : 0, table.key().get(0).span(), "its " + word);
    }
  }

  private static void checkAggregate(Findings findings, Column column) {
    SqlType type = column.type();
    if (column.aggregate() == null || type.equals(SqlType.UNREAD)) {
      return;
    }
    boolean fits =
        switch (column.aggregate()) {
          case SUM, COUNT -> type.isNumber();
          case MIN, MAX -> true;
        };
    if (!fits || type.base() == SqlType.Base.BIT) {
      findings.error(
          "bad-type",
          column.span(),
          "'"
              + column.name()
              + "' is "
              + type
              + ", which cannot hold a "
              + Keywords.of(column.aggregate()),
          "use a numeric type other than bit");
    }
  }
}
