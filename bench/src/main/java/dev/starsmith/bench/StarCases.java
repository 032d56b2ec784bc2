package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Each way to refer to a dimension, at one size and at ten times that: a first load, and one in
 * which a tenth of the members change and the missing ones come. The ratio is the larger size's
 * time over the smaller's.
 */
record StarCases(Engine engine, Report report, int rows) {
  private static final String ITEM =
      "Item: {source: {table: src.Item}, key: Id, scd: 2, columns: {Id: int, Code: int, Grade: int}%s}";
  private static final String FACT =
      "facts: {Sale: {kind: transaction, deletes: remove, source: {table: src.Sale}, grain: %s, columns: {Id: int}, references: {%s}}}";
  private static final String SOURCES =
      """
      CREATE TABLE src.Item (Id int NOT NULL PRIMARY KEY, Code int, Grade int, Boss int);
      CREATE TABLE src.Sale (Id int NOT NULL PRIMARY KEY, Item int, Gift int, Channel int, At datetime2);
      """;
  private static final String FILL =
      """
      INSERT INTO src.Item SELECT n, n, 0, NULLIF(n / 8, 0) FROM src.Number WHERE n <= {members} * 9 / 10;
      INSERT INTO src.Sale
      SELECT n, n % {members} + 1, NULLIF(n % 3, 0), n % 7, DATEADD(second, n, CAST('2020-01-01' AS datetime2)) FROM src.Number;
      """;
  private static final String CHANGE =
      """
      UPDATE src.Item SET Grade = 1 WHERE Id % 10 = 0;
      INSERT INTO src.Item SELECT n, n, 0, n / 8 FROM src.Number WHERE n > {members} * 9 / 10 AND n <= {members};
      """;

  private static String star(String dimension, String grain, String reference) {
    return "dimensions: {" + dimension + "}\n" + FACT.formatted(grain, reference);
  }

  private static Map<String, String> models() {
    String item = ITEM.formatted("");
    String durable = ITEM.formatted(", durable_key: true");
    String tree =
        "dimensions: {"
            + ITEM.formatted(", references: {Boss: {dimension: Item, from: Boss%s}}")
            + "}";
    Map<String, String> models = new LinkedHashMap<>();
    models.put("plain", star(item, "Id", "Item: {from: Item}"));
    models.put("durable", star(durable, "Id", "Item: {from: Item}"));
    models.put("bridge", star(durable, "[Item, Id]", "Item: {from: Item}"));
    models.put(
        "junk",
        star("Flags: {junk: true, columns: {Gift: int, Channel: int}}", "Id", "Flags: Flags"));
    models.put("clock", star("Time: {clock: minute}", "Id", "Time: {from: At}"));
    models.put("late", star(item, "Id", "Item: {from: Item, missing: unknown}"));
    models.put("by", star(item, "Id", "Item: {from: Item, by: Code}"));
    models.put("tree", tree.formatted(""));
    models.put("cascade", tree.formatted(", cascade: true"));
    models.put(
        "staging",
        "staging: {Sale: {source: {table: src.Sale}, key: Id, columns: {Id: int, Item: int}}}");
    return models;
  }

  void run() throws Exception {
    for (Map.Entry<String, String> model : models().entrySet()) {
      String name = "star-" + model.getKey();
      if (report.wants(name)) {
        List<Double> small = times(model.getValue(), rows / 10);
        List<Double> large = times(model.getValue(), rows);
        report.ratio(name + "-first", large.get(0), small.get(0));
        report.ratio(name + "-changed", large.get(1), small.get(1));
      }
    }
  }

  private List<Double> times(String model, int facts) throws Exception {
    try (Lab lab = new Lab(engine, facts).with("members", facts / 10)) {
      lab.sql(SOURCES);
      lab.model("warehouse: bench\n" + model);
      lab.load();
      List<Double> times = new ArrayList<>();
      for (String step : List.of(FILL, CHANGE)) {
        lab.sql(step);
        lab.analyze();
        times.add(Report.seconds(() -> lab.sql("EXEC etl.LoadAll;")));
      }
      return times;
    }
  }
}
