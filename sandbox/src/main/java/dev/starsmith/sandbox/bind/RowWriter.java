package dev.starsmith.sandbox.bind;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Constraint;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Casts;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.Moments;
import dev.starsmith.sandbox.types.Wire;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decides what each column of a table receives when a row is inserted or updated. */
final class RowWriter {
  private static final LocalDateTime END_OF_TIME =
      LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_999);

  private final Binder binder;
  private final Table table;

  RowWriter(Binder binder, Table table) {
    this.binder = binder;
    this.table = table;
  }

  /** The columns that an INSERT of {@code count} values fills. */
  List<Column> targets(List<String> names, int count) {
    List<Column> columns =
        !names.isEmpty()
            ? names.stream().map(table::column).toList()
            : table.columns.stream()
                .filter(
                    column -> column.isStored() && column.identity() == null && !column.hidden())
                .toList();
    if (names.isEmpty() && count == 0) {
      return List.of();
    }
    if (names.isEmpty() && columns.size() != count) {
      if (columns.size() + 1 == count && table.first(column -> column.identity() != null) != null) {
        throw SqlError.compile(
            8101,
            "An explicit value for the identity column in table '%s' can only be specified when a column list is used and IDENTITY_INSERT is ON.",
            table);
      }
      throw SqlError.compile(
          213, "Column name or number of supplied values does not match table definition.");
    }
    if (columns.size() != count) {
      throw SqlError.compile(
          count < columns.size() ? 120 : 121,
          "The INSERT statement has %s items than the insert list. The number of values must match the number of INSERT columns.",
          count < columns.size() ? "fewer" : "more");
    }
    return columns;
  }

  Value fallback(Column column) {
    Constraint rule = table.defaultOf(column);
    return rule == null || column.generated() != 0
        ? Value.NULL
        : Casts.convert(
            binder
                .inside(table.isPrivate() ? binder.database : table.database, Map.of())
                .scalar(((Ddl.DefaultValue) rule.rule()).value()),
            column.type(),
            Casts.Mode.STORE,
            0);
  }

  private Map<Column, String> given(List<Column> columns, List<Value> values, boolean inserting) {
    Map<Column, String> row = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      boolean omitted = inserting && values.get(i).isUntypedNull();
      if (!column.isStored()) {
        throw SqlError.compile(
            271,
            "The column \"%s\" cannot be modified because it is either a computed column or is the result of a UNION operator.",
            column.name());
      }
      if (column.type().kind() == Kind.TIMESTAMP && !omitted) {
        throw inserting
            ? SqlError.compile(273, "Cannot insert an explicit value into a timestamp column.")
            : SqlError.compile(272, "Cannot update a timestamp column.");
      }
      if (column.generated() != 0 && !omitted) {
        throw SqlError.compile(
            inserting ? 13536 : 13537,
            "Cannot write an explicit value to a GENERATED ALWAYS column in table '%s'.",
            table);
      }
      if (column.identity() != null && !inserting) {
        throw SqlError.compile(8102, "Cannot update identity column '%s'.", column.name());
      }
      if (row.put(column, Casts.convert(values.get(i), column.type(), Casts.Mode.STORE, 0).sql())
          != null) {
        throw SqlError.compile(
            264,
            "The column name '%s' is specified more than once in the SET clause or column list of an INSERT.",
            column.name());
      }
    }
    for (Column column : table.columns) {
      if (column.type().kind() == Kind.TIMESTAMP && column.isStored()) {
        row.put(column, "int8send(nextval('" + table.database.rowVersions() + "'))");
      } else if (column.generated() != 0) {
        row.put(
            column,
            Wire.literal(
                Moments.round(
                    column.generated() == 1 ? binder.context.transactionStart() : END_OF_TIME,
                    column.type()),
                column.type()));
      }
    }
    return row;
  }

  /** The SQL for every column of a new row. */
  Map<Column, String> inserted(List<Column> columns, List<Value> values) {
    Map<Column, String> row = given(columns, values, true);
    for (Column column : table.stored()) {
      if (column.identity() != null
          && !binder.context.dry()
          && row.containsKey(column) != binder.context.identityInsert(table)) {
        throw row.containsKey(column)
            ? SqlError.of(
                544,
                "Cannot insert explicit value for identity column in table '%s' when IDENTITY_INSERT is set to OFF.",
                table.name())
            : SqlError.of(
                545,
                "Explicit value must be specified for identity column in table '%s' when IDENTITY_INSERT is set to ON.",
                table.name());
      }
      if (!row.containsKey(column)) {
        row.put(
            column,
            column.identity() != null
                ? "nextval('" + table.sequence() + "')"
                : Casts.implicit(fallback(column), column.type()).sql());
      }
    }
    return row;
  }

  static String names(Map<Column, String> row) {
    return row.keySet().stream().map(Column::storage).collect(joining(", ", " (", ")"));
  }

  String insert(List<Column> columns, List<Value> values, String from) {
    Map<Column, String> row = inserted(columns, values);
    return "INSERT INTO "
        + table.storage()
        + names(row)
        + " SELECT "
        + String.join(", ", row.values())
        + from;
  }

  String assignments(List<Column> columns, List<Value> values) {
    return given(columns, values, false).entrySet().stream()
        .map(entry -> entry.getKey().storage() + " = " + uniform(entry))
        .collect(joining(", ", " SET ", ""));
  }

  /** A value to store. PostgreSQL wants all the text in one action of a MERGE to collate alike. */
  static String uniform(Map.Entry<Column, String> entry) {
    return entry.getKey().type().kind().isText()
        ? "(" + entry.getValue() + ") COLLATE \"C\""
        : entry.getValue();
  }
}
