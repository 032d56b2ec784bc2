package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each kind of load at a size and at ten times that. A ratio near 10 grows with its job. */
record GrowthCases(Engine engine, Report report, int rows) {
  private static final String ITEMS =
      """
      CREATE TABLE src.Item (Id int NOT NULL PRIMARY KEY, Code nvarchar(20), Region varchar(10), Grade int, Since datetime2);
      INSERT INTO src.Item
      SELECT n, CONCAT(N'Code ', n / 7), CONCAT('R', n % 7), 0, DATEADD(minute, n, CAST('2020-01-01' AS datetime2)) FROM src.Number;
      """;
  private static final String HALF = "UPDATE src.Item SET Grade = 1 WHERE Id % 2 = 0;";
  private static final String COLUMNS =
      "columns: {Id: int, Code: nvarchar(20), Region: varchar(10), Grade: int}";
  private static final int WIDE_COLUMNS = 300;

  /** A first load, a load of nothing new, and a load after a change. */
  private record Case(String name, int size, String source, String tables, String change) {}

  private List<Case> cases() {
    int size = rows / 25;
    List<Case> cases = new ArrayList<>();
    cases.add(
        new Case(
            "type-1",
            size,
            ITEMS,
            dimension("table: src.Item", "key: Id, scd: 1, " + COLUMNS),
            HALF));
    cases.add(
        new Case(
            "type-2",
            size,
            ITEMS,
            dimension("table: src.Item", "key: Id, scd: 2, " + COLUMNS),
            HALF));
    cases.add(
        new Case(
            "hash-query",
            size,
            ITEMS,
            dimension(
                "query: SELECT * FROM src.Item", "key: Id, scd: 2, compare: hash, " + COLUMNS),
            HALF));
    cases.add(
        new Case(
            "text-key",
            size,
            ITEMS,
            dimension("table: src.Item", "key: [Code, Region], scd: 6, " + COLUMNS),
            HALF));
    cases.add(
        new Case(
            "effective",
            size,
            ITEMS,
            dimension("table: src.Item, effective: Since", "key: Id, scd: 2, " + COLUMNS),
            HALF));
    cases.add(
        new Case(
            "one-member",
            size / 20,
            ITEMS,
            dimension(
                    "table: src.Item, effective: Since",
                    "key: One, scd: 2, columns: {One: {type: int, from: '1'}, Id: int}")
                + fact(
                    "transaction",
                    "grain: Id, columns: {Id: int, Since: datetime2}, references: {Item: {from: '1', as_of: Since}}"),
            "INSERT INTO src.Item (Id, Since) VALUES (0, '2020-01-01T00:05:30');"));
    for (String kind : List.of("transaction", "revisioned", "timespan")) {
      cases.add(new Case(kind, size, ITEMS, fact(kind, "grain: Id, " + COLUMNS), HALF));
    }
    cases.add(
        new Case(
            "periodic",
            size,
            ITEMS,
            fact("periodic_snapshot", "period: month, grain: Id, " + COLUMNS),
            HALF));
    cases.add(
        new Case(
            "aggregate",
            size,
            ITEMS,
            fact(
                "transaction",
                "grain: Code, columns: {Code: nvarchar(20), Grade: {type: int, aggregate: sum}}"),
            HALF));
    String wide =
        IntStream.rangeClosed(1, WIDE_COLUMNS)
            .mapToObj(i -> "n + " + i + " AS C" + i)
            .collect(Collectors.joining(", "));
    String declared =
        IntStream.rangeClosed(1, WIDE_COLUMNS)
            .mapToObj(i -> "C" + i + ": int")
            .collect(Collectors.joining(", "));
    cases.add(
        new Case(
            "wide",
            size / 10,
            "SELECT n AS Id, 0 AS Grade, " + wide + " INTO src.Item FROM src.Number;",
            dimension(
                "table: src.Item",
                "key: Id, scd: 2, columns: {Id: int, Grade: int, " + declared + "}"),
            HALF));
    return cases;
  }

  private static String dimension(String source, String rest) {
    return "dimensions: {Item: {source: {" + source + "}, " + rest + "}}\n";
  }

  private static String fact(String kind, String rest) {
    return "facts: {Sales: {kind: "
        + kind
        + ", source: {table: src.Item}, deletes: remove, "
        + rest
        + "}}\n";
  }

  void run() throws Exception {
    for (Case each : cases()) {
      if (report.wants("growth-" + each.name())) {
        List<Double> small = loads(each, each.size());
        List<Double> large = loads(each, each.size() * 10);
        List<String> names = List.of("first", "unchanged", "changed");
        for (int i = 0; i < names.size(); i++) {
          report.ratio("growth-" + each.name() + "-" + names.get(i), large.get(i), small.get(i));
        }
      }
    }
    if (report.wants("growth-backfill")) {
      double small = backfill(rows / 5);
      report.ratio("growth-backfill", backfill(rows * 2), small);
    }
  }

  private List<Double> loads(Case each, int size) throws SQLException {
    try (Lab lab = new Lab(engine, size)) {
      lab.sql(each.source());
      lab.analyze();
      lab.model("warehouse: bench\n" + each.tables());
      List<Double> times = new ArrayList<>();
      for (String change : List.of("", "", each.change())) {
        lab.sql(change);
        times.add(
            lab.load().tables().stream().mapToDouble(table -> table.time().toNanos() / 1e9).sum());
      }
      return times;
    }
  }

  private double backfill(int size) throws Exception {
    try (Lab lab = new Lab(engine, size)) {
      lab.sql(ITEMS + "CREATE INDEX IX_Since ON src.Item (Since);");
      String model =
          "warehouse: bench\nfacts: {Sales: {kind: transaction, source: {table: src.Item, changes: {watermark: Since}}, grain: Id, columns: {Id: int%s}}}";
      lab.model(model.formatted(""));
      lab.load();
      lab.analyze();
      lab.model(model.formatted(", Code: nvarchar(20)"));
      double seconds = Report.seconds(() -> lab.load("--migrate"));
      lab.requireSame("SELECT Id, Code FROM src.Item", "SELECT Id, Code FROM dw.FactSales");
      return seconds;
    }
  }
}
