package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A type 2 dimension from a snapshot, against the two usual patterns. */
record DimensionCase(Engine engine, Report report, int rows, boolean isLocked) {
  private static final int ROUNDS = 5;
  private static final List<String> COLUMNS =
      List.of(
          "Id FirstName LastName Email Street City Postcode Segment Children CreditLimit BornOn IsActive"
              .split(" "));
  private static final List<String> LOADS =
      List.of("etl.LoadDimCustomer", "dbo.LoadThreeJoin", "dbo.LoadStageAndHash");

  void run() throws Exception {
    String suffix = Report.suffix(isLocked);
    if (!report.wants("scd2-vs-three-join" + suffix, "scd2-vs-stage-and-hash" + suffix)) {
      return;
    }
    String columns = String.join(", ", COLUMNS);
    try (Lab lab = new Lab(engine, rows + rows / 50)) {
      lab.with("rows", rows)
          .with("columns", columns)
          .with("differs", differs())
          .script("scd2/set-up.sql");
      lab.analyze();
      lab.with("table", "ThreeJoin").script("scd2/baseline-table.sql");
      lab.with("table", "StageAndHash").script("scd2/baseline-table.sql");
      lab.script("scd2/three-join.sql");
      lab.script("scd2/stage-and-hash.sql");
      lab.model(Lab.resource("scd2/model.yaml"), isLocked);
      lab.load("--at", "2024-01-01");
      lab.sql("EXEC dbo.LoadThreeJoin '2024-01-01'; EXEC dbo.LoadStageAndHash '2024-01-01';");
      lab.analyze();
      List<List<Double>> times = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      List<Effort> efforts =
          Stream.of("dw.DimCustomer", "dbo.ThreeJoin", "dbo.StageAndHash")
              .map(table -> new Effort("src.Customer", table, rows))
              .toList();
      for (int round = 1; round <= ROUNDS; round++) {
        lab.with("round", round).script("scd2/change.sql");
        // The order turns, so that none of them is always the first to read the changed pages.
        for (int turn = round; turn < round + LOADS.size(); turn++) {
          String call = "EXEC " + LOADS.get(turn % LOADS.size()) + " @At = '2024-02-0{round}';";
          times.get(turn % LOADS.size()).add(lab.seconds(call, efforts.get(turn % LOADS.size())));
        }
      }
      for (String baseline : List.of("ThreeJoin", "StageAndHash")) {
        lab.requireSame(
            "SELECT "
                + columns
                + ", ValidTo FROM dw.DimCustomer WHERE CustomerKey <> -1 AND IsDeleted = 0",
            "SELECT " + columns + ", ValidTo FROM dbo." + baseline);
      }
      double ours = Report.median(times.get(0));
      report.ratio("scd2-vs-three-join" + suffix, Report.median(times.get(1)), ours);
      report.ratio("scd2-vs-stage-and-hash" + suffix, Report.median(times.get(2)), ours);
      long changed = rows / 100 + 2 * (rows / 500);
      efforts.get(0).print(report, "scd2" + suffix, changed);
      if (isLocked) {
        efforts.get(1).print(report, "three-join", changed);
        efforts.get(2).print(report, "stage-and-hash", changed);
      }
    }
  }

  private static String differs() {
    return COLUMNS.stream()
        .skip(1)
        .map(
            column ->
                "s.# <> t.# OR s.# IS NULL AND t.# IS NOT NULL OR s.# IS NOT NULL AND t.# IS NULL"
                    .replace("#", column))
        .collect(Collectors.joining("\n OR "));
  }
}
