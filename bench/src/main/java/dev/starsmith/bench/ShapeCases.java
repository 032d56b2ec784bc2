package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Each kind of table over each shape of source: a first load, one of nothing new, and one with half
 * the rows changed. The ratio is the load's time over that of a plain copy into an indexed table.
 */
record ShapeCases(Engine engine, Report report, int rows) {
  private static final int WIDE_COLUMNS = 300;
  private static final List<String> STEPS = List.of("first", "unchanged", "half");
  private static final String HALF = "UPDATE src.Item SET Grade = Grade + 1 WHERE Id % 2 = 0;";

  private record Shape(String name, int rows, String key, Map<String, String> columns) {}

  private List<Shape> shapes() {
    Map<String, String> usual = new LinkedHashMap<>();
    usual.put("Id int NOT NULL", "n");
    usual.put("Code nvarchar(20) NOT NULL", "CONCAT(N'Code ', n / 7)");
    usual.put("Region varchar(10) NOT NULL", "CONCAT('R', n % 7)");
    usual.put("Grade int", "n % 5");
    usual.put("Since datetime2", "DATEADD(minute, n, CAST('2020-01-01' AS datetime2))");
    Map<String, String> wide = new LinkedHashMap<>(usual);
    IntStream.range(usual.size(), WIDE_COLUMNS)
        .forEach(i -> wide.put("C" + i + " int", "n + " + i));
    return List.of(
        new Shape("plain", rows / 5, "Id", usual),
        new Shape("text-key", rows / 5, "Code, Region", usual),
        new Shape("wide", rows / 50, "Id", wide));
  }

  void run() throws Exception {
    Map<String, String> kinds = new LinkedHashMap<>();
    kinds.put("type-1", "dimensions: {Item: {source: {table: src.Item}, scd: 1, key");
    kinds.put("type-2", "dimensions: {Item: {source: {table: src.Item}, scd: 2, key");
    kinds.put(
        "effective",
        "dimensions: {Item: {source: {table: src.Item, effective: Since}, scd: 2, key");
    for (String kind :
        List.of(
            "transaction",
            "accumulating_snapshot",
            "revisioned",
            "timespan",
            "periodic_snapshot, period: month")) {
      kinds.put(
          kind.replaceAll("_.*", ""),
          "facts: {Item: {source: {table: src.Item}, deletes: remove, kind: " + kind + ", grain");
    }
    for (Shape shape : shapes()) {
      for (Map.Entry<String, String> kind : kinds.entrySet()) {
        String name = "shape-" + kind.getKey() + "-" + shape.name();
        if (report.wants(name)) {
          measure(name, shape, kind.getValue());
        }
      }
    }
  }

  private void measure(String name, Shape shape, String table) throws Exception {
    String definition =
        " ("
            + String.join(", ", shape.columns().keySet())
            + ", PRIMARY KEY ("
            + shape.key()
            + "));";
    String columns =
        shape.columns().keySet().stream()
            .map(column -> column.replace(" NOT NULL", "").replace(" ", ": "))
            .collect(Collectors.joining(", "));
    try (Lab lab = new Lab(engine, shape.rows())) {
      lab.sql("CREATE TABLE src.Item" + definition + " CREATE TABLE src.Copy" + definition);
      lab.model(
          "warehouse: bench\n%s: [%s], columns: {%s}}}".formatted(table, shape.key(), columns));
      lab.load();
      lab.sql(
          "INSERT INTO src.Item SELECT "
              + String.join(", ", shape.columns().values())
              + " FROM src.Number;");
      lab.analyze();
      double copy = Report.seconds(() -> lab.sql("INSERT INTO src.Copy SELECT * FROM src.Item;"));
      for (String step : STEPS) {
        lab.sql(step.equals("half") ? HALF : "");
        lab.analyze();
        report.ratio(name + "-" + step, Report.seconds(() -> lab.sql("EXEC etl.LoadAll;")), copy);
      }
    }
  }
}
