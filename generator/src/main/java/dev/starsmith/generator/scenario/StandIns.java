package dev.starsmith.generator.scenario;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.emit.ShapeSql;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Node;
import dev.starsmith.runner.Load;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Session;
import dev.starsmith.runner.jdbc.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables that hold the rows of {@code given} steps, in place of the sources of the model. */
final class StandIns {

  private record Filled(Step.Given step, Map<String, String> columns) {}

  private final Map<String, Step.Given> steps = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Filled> filled = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  void add(Step.Given step) {
    steps.put(step.table(), step);
  }

  ModelInput applyTo(ModelInput model) {
    ModelInput input = model;
    for (String table : steps.keySet()) {
      input = input.given(table, name(table));
    }
    return input;
  }

  /** Rebuilds each table whose rows are new, or of which the model now needs other columns. */
  void fill(Session session, Compilation compilation) throws SQLException, ScenarioFailure {
    for (Map.Entry<String, Step.Given> entry : steps.entrySet()) {
      String table = entry.getKey();
      requireLoaded(table, compilation);
      Filled wanted = new Filled(entry.getValue(), columns(table, entry.getValue(), compilation));
      Filled present = filled.put(table, wanted);
      if (wanted.equals(present)) {
        continue;
      }
      if (present != null) {
        session.execute("DROP TABLE " + name(table) + ";");
      }
      session.execute(
          wanted.columns().entrySet().stream()
              .map(column -> Literals.name(column.getKey()) + " " + column.getValue() + " NULL")
              .collect(Collectors.joining(", ", "CREATE TABLE " + name(table) + " (", ");")));
      insert(session, name(table), entry.getValue());
    }
  }

  /** A column that only expressions read takes the type that its given values suggest. */
  private static Map<String, String> columns(String table, Step.Given step, Compilation compilation)
      throws ScenarioFailure {
    ShapeSql shape =
        compilation
            .warehouse()
            .load(table)
            .orElseThrow(() -> new ScenarioFailure("'" + table + "' has no source"))
            .shape();
    Map<String, String> columns = shape.reads().sourceColumns();
    for (String name : shape.reads().namesInExpressions()) {
      List<String> values = new ArrayList<>();
      for (Node.Mapping row : step.rows()) {
        if (row.get(name).orElse(null) instanceof Node.Scalar value && !value.isNull()) {
          values.add(value.plain() ? value.text() : "quoted");
        }
      }
      columns.putIfAbsent(name, suggestedType(values));
    }
    return columns;
  }

  private static String suggestedType(List<String> values) {
    Predicate<String> allMatch =
        form -> !values.isEmpty() && values.stream().allMatch(value -> value.matches(form));
    if (allMatch.test("-?(0|[1-9]\\d{0,17})")) {
      return "bigint";
    }
    if (allMatch.test("-?(0|[1-9]\\d{0,15})(\\.\\d{1,8})?")) {
      return "decimal(24,8)";
    }
    return allMatch.test("\\d{4}-\\d\\d-\\d\\d([T ][\\d:.]+)?") ? "datetime2" : "nvarchar(4000)";
  }

  private static void requireLoaded(String table, Compilation compilation) throws ScenarioFailure {
    List<String> names = compilation.plan().loads().stream().map(Load::name).toList();
    if (names.stream().noneMatch(table::equalsIgnoreCase)) {
      String hint = Diagnostics.suggest(table, names);
      throw new ScenarioFailure(
          "the model loads no table '" + table + "'" + (hint == null ? "" : "; " + hint));
    }
  }

  private static void insert(Session session, String table, Step.Given step)
      throws SQLException, ScenarioFailure {
    if (step.file() != null) {
      new CsvFile(step.file()).insertInto(session, table);
      return;
    }
    List<Table.Column> columns = TableWriter.columnsOf(session, table);
    TableWriter writer = new TableWriter(session, table, columns);
    for (Node.Mapping row : step.rows()) {
      List<@Nullable String> cells = new ArrayList<>(Collections.nCopies(columns.size(), null));
      for (Node.Entry entry : row.entries()) {
        Node.Scalar key = entry.key();
        Table.Column column =
            TableWriter.find(columns, key.text())
                .orElseThrow(
                    () ->
                        new ScenarioFailure(
                            key.span() + ": " + TableWriter.unknownColumn(columns, key.text())));
        Node.Scalar value = (Node.Scalar) entry.value();
        cells.set(columns.indexOf(column), value.isNull() ? null : value.text());
      }
      writer.add(cells, row.span().toString());
    }
    writer.flush();
  }

  private static String name(String table) {
    return "src." + Literals.name("Given" + table);
  }
}
