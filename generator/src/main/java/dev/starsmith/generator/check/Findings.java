package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reports on one table. */
record Findings(Table table, Diagnostics diagnostics) {
  private static final int WIDEST_KEY = 1700;
  private static final int MOST_KEY_COLUMNS = 30;

  void error(String code, Span span, String problem, @Nullable String hint) {
    diagnostics.error(code, span, table.label() + ": " + problem, hint);
  }

  /** Whether a mistake already reported leaves in doubt which columns the table stores. */
  boolean isShapeUnread() {
    return diagnostics.isUnread(
            table.span(), "kind", "scd", "compare", "columns", "references", "lags", "names")
        || table.columns().stream().anyMatch(each -> diagnostics.isUnread(each.span(), "scd"))
        || table.references().stream()
            .anyMatch(each -> diagnostics.isUnread(each.span(), "scd", "column"));
  }

  /** Reports two choices that cannot both be right, if they were made. */
  void conflict(boolean isMade, Span span, String problem, String hint) {
    if (isMade) {
      error("conflict", span, problem, hint);
    }
  }

  /** The column that a name refers to, or nothing after reporting it. */
  Optional<Column> column(Located name, String usedAs) {
    if (diagnostics.isFull()) {
      return Optional.empty();
    }
    Optional<Column> column = table.column(name.text());
    boolean isListed =
        !table.columns().isEmpty() || (table.kind().isFact() && !table.references().isEmpty());
    if (column.isEmpty()
        && isListed
        && !diagnostics.isUnread(table.span(), "columns", "references")) {
      String hint =
          table.reference(name.text()).isPresent()
              ? "that is a reference: add a column that reads the same source column, and name it"
              : diagnostics.hint(name.text(), table.columns().stream().map(Column::name).toList());
      error(
          "unknown-column",
          name.span(),
          "`" + usedAs + "` names '" + name.text() + "', which is not one of its columns",
          hint);
    }
    return column;
  }

  /** Reports a name that refers to no column with a date. */
  void dateColumn(Located name, String usedAs) {
    column(name, usedAs)
        .filter(column -> !column.type().hasDate() && !column.type().equals(SqlType.UNREAD))
        .ifPresent(
            column ->
                error(
                    "bad-type",
                    name.span(),
                    "`"
                        + usedAs
                        + "` needs a date or a time, and '"
                        + column.name()
                        + "' is "
                        + column.type(),
                    "name a column of type date, datetime, datetime2 or datetimeoffset"));
  }

  /** Reports columns that SQL Server could not keep in one index key. */
  void indexKey(List<SqlType> types, int extraBytes, Span span, String what) {
    int bytes = types.stream().mapToInt(SqlType::bytes).sum() + extraBytes;
    if (types.stream().anyMatch(type -> type.hasLength() && type.size() == SqlType.MAX)) {
      error(
          "key-too-wide",
          span,
          what + " has a (max) column, which no index can hold",
          "give it a length");
    } else if (bytes > WIDEST_KEY) {
      String problem = what + " needs an index key of " + bytes + " bytes, and the limit is 1,700";
      error(
          "key-too-wide", span, problem, "shorten a column; nvarchar takes two bytes a character");
    } else if (types.size() > MOST_KEY_COLUMNS) {
      error("key-too-wide", span, what + " has more than " + MOST_KEY_COLUMNS + " columns", null);
    }
  }
}
