package dev.starsmith.sandbox.bind;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Field;
import dev.starsmith.sandbox.types.Row;
import dev.starsmith.sandbox.types.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A bound query. Its SQL returns columns c0, c1 and so on, then {@code rid} if it has a base table.
 *
 * @param base the table whose rows it shows one for one, if a change has asked for that
 */
public record Relation(String sql, List<Output> outputs, @Nullable Table base) {
  /** A result column, with the table column that it passes on unchanged, if any. */
  public record Output(String name, Value value, @Nullable Column origin) {}

  /** Rows that Java holds. */
  public static Relation of(List<Field> fields, List<Row> rows) {
    return over(Wire.table(Field.types(fields), rows), fields);
  }

  static Relation over(String sql, List<Field> fields) {
    return new Relation(
        sql,
        fields.stream()
            .map(
                field ->
                    new Output(
                        field.name(), Value.column("", field.type(), field.nullable()), null))
            .toList(),
        null);
  }

  /** A SELECT of these outputs, followed by the given clauses. */
  static Relation select(List<Output> outputs, String rest) {
    return new Relation(
        "SELECT " + list(outputs.stream().map(Output::value).toList()) + rest, outputs, null);
  }

  static String list(List<Value> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> values.get(i).sql() + " AS c" + i)
        .collect(joining(", "));
  }

  public List<Field> fields() {
    return outputs.stream()
        .map(output -> new Field(output.name(), output.value().type(), output.value().nullable()))
        .toList();
  }

  List<String> names() {
    return outputs.stream().map(Output::name).toList();
  }

  /** Its columns as an outer query reads them. Constants stay constants. */
  List<Value> values(String alias) {
    return IntStream.range(0, outputs.size())
        .mapToObj(
            i ->
                outputs.get(i).value().known()
                    ? outputs.get(i).value()
                    : outputs.get(i).value().at(alias + ".c" + i))
        .toList();
  }

  /** The rows of a view, whose columns have a type and a collation as a table's do. */
  Relation asTable() {
    return new Relation(
        sql,
        outputs.stream()
            .map(
                output ->
                    new Output(
                        output.name(),
                        Value.column("", output.value().type(), output.value().nullable()),
                        output.origin()))
            .toList(),
        base);
  }

  String as(String alias) {
    return "(" + sql + ") AS " + alias;
  }

  /** Names the columns of a derived table, CTE or view, all of which need distinct names. */
  public Relation named(String name, List<String> columns) {
    if (!columns.isEmpty() && columns.size() != outputs.size()) {
      throw SqlError.compile(
          columns.size() < outputs.size() ? 8158 : 8159,
          "'%s' has a different number of columns than were specified in the column list.",
          name);
    }
    List<Output> renamed = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Output output : outputs) {
      String column = columns.isEmpty() ? output.name() : columns.get(renamed.size());
      if (column.isEmpty()) {
        throw SqlError.compile(
            8155, "No column name was specified for column %d of '%s'.", renamed.size() + 1, name);
      }
      if (!seen.add(Name.key(column))) {
        throw SqlError.compile(
            8156, "The column '%s' was specified multiple times for '%s'.", column, name);
      }
      renamed.add(new Output(column, output.value(), output.origin()));
    }
    return new Relation(sql, renamed, base);
  }
}
