package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import java.util.ArrayList;
import java.util.List;

/** New fact rows with three as-of references, against a correlated TOP (1) for each. */
record FactCase(Engine engine, Report report, int rows) {
  private static final int ROUNDS = 3;
  private static final int VERSIONS = 4;

  void run() throws Exception {
    if (!report.wants("fact-vs-top-1")) {
      return;
    }
    try (Lab lab = new Lab(engine, rows)) {
      lab.with("rows", rows).with("members", Math.max(100, rows / 10)).script("fact/set-up.sql");
      lab.model(Lab.resource("fact/model.yaml"));
      for (int version = 1; version <= VERSIONS; version++) {
        lab.load("--at", "2024-0" + version + "-01");
        lab.sql("UPDATE src.Member SET Grade = Grade + 1;");
      }
      lab.script("fact/top-1.sql");
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      for (int round = 1; round <= ROUNDS; round++) {
        lab.with("round", round).script("fact/add.sql");
        lab.analyze();
        ours.add(Report.seconds(() -> lab.sql("EXEC etl.LoadFactSales @At = '2024-07-0{round}';")));
        theirs.add(
            Report.seconds(() -> lab.sql("EXEC dbo.LoadTopOne @Since = '2024-06-0{round}';")));
      }
      String select =
          "SELECT SaleId, SoldAt, Quantity, Amount, CustomerKey, ProductKey, SellerKey FROM ";
      lab.requireSame(select + "dw.FactSales", select + "dbo.TopOne");
      report.ratio("fact-vs-top-1", Report.median(theirs), Report.median(ours));
    }
  }
}
