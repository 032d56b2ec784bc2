package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import java.util.ArrayList;
import java.util.List;

/** New fact rows with three as-of references, against a correlated TOP (1) for each. */
record FactCase(Engine engine, Report report, int rows, boolean isLocked) {
  private static final int ROUNDS = 3;
  private static final int VERSIONS = 4;

  void run() throws Exception {
    String suffix = Report.suffix(isLocked);
    if (!report.wants("fact-vs-top-1" + suffix)) {
      return;
    }
    try (Lab lab = new Lab(engine, rows)) {
      lab.with("rows", rows).with("members", Math.max(100, rows / 10)).script("fact/set-up.sql");
      lab.model(Lab.resource("fact/model.yaml"), isLocked);
      for (int version = 1; version <= VERSIONS; version++) {
        lab.load("--at", "2024-0" + version + "-01");
        lab.sql("UPDATE src.Member SET Grade = Grade + 1;");
      }
      lab.script("fact/top-1.sql");
      Effort ourEffort = new Effort("src.Sale", "dw.FactSales", rows);
      Effort theirEffort = new Effort("src.Sale", "dbo.TopOne", rows);
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      for (int round = 1; round <= ROUNDS; round++) {
        lab.with("round", round).script("fact/add.sql");
        lab.analyze();
        ours.add(lab.seconds("EXEC etl.LoadFactSales @At = '2024-07-0{round}';", ourEffort));
        theirs.add(lab.seconds("EXEC dbo.LoadTopOne @Since = '2024-06-0{round}';", theirEffort));
      }
      String select =
          "SELECT SaleId, SoldAt, Quantity, Amount, CustomerKey, ProductKey, SellerKey FROM ";
      lab.requireSame(select + "dw.FactSales", select + "dbo.TopOne");
      report.ratio("fact-vs-top-1" + suffix, Report.median(theirs), Report.median(ours));
      ourEffort.print(report, "fact" + suffix, rows);
      if (isLocked) {
        theirEffort.print(report, "top-1", rows);
      }
    }
  }
}
