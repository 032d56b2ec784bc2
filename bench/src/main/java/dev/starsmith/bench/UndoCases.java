package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;

/** Undoing 1,000 changes, in a table of some size and in one of ten times that. The goal is 1.5. */
record UndoCases(Engine engine, Report report, int rows) {
  private static final int ROUNDS = 5;
  private static final String SOURCE =
      """
      CREATE TABLE src.Item (Id int NOT NULL PRIMARY KEY, Grade int, Stamp int);
      INSERT INTO src.Item SELECT n, 0, n FROM src.Number;
      CREATE INDEX IX_Stamp ON src.Item (Stamp);
      """;

  /** 800 rows change all over the table, and 200 are new. */
  private static final String CHANGE =
      """
      UPDATE src.Item SET Grade = 1, Stamp = Id + {numbers} * 2 WHERE Id % ({numbers} / 800) = 0;
      INSERT INTO src.Item SELECT n + {numbers} + 1, 1, n + {numbers} * 3 FROM src.Number WHERE n <= 200;
      """;

  private static final String TABLE =
      "source: {table: src.Item, changes: {sequence: Stamp}, lookback: 1}, columns: {Id: int, Grade: int}";

  void run() throws Exception {
    compare("growth-undo-dimension", "dimensions: {Item: {key: Id, scd: 2, %s}}", "dw.DimItem");
    compare("growth-undo-fact", "facts: {Item: {kind: transaction, grain: Id, %s}}", "dw.FactItem");
  }

  private void compare(String name, String model, String table) throws Exception {
    if (report.wants(name)) {
      int size = Math.max(800, rows / 10);
      double small = undo(model, table, size);
      report.ratio(name, undo(model, table, size * 10), small);
    }
  }

  /** The best of some rounds, the first of which compiles the procedure. */
  private double undo(String model, String table, int size) throws Exception {
    try (Lab lab = new Lab(engine, size)) {
      lab.sql(SOURCE);
      lab.model("warehouse: bench\n" + model.formatted(TABLE));
      lab.load();
      lab.sql("SELECT * INTO src.Before FROM " + table + ";");
      lab.sql(CHANGE);
      lab.analyze();
      double best = Double.MAX_VALUE;
      for (int round = 0; round < ROUNDS; round++) {
        lab.load();
        best = Math.min(best, Report.seconds(() -> lab.sql("EXEC etl.Undo;")));
      }
      lab.requireSame("SELECT * FROM src.Before", "SELECT * FROM " + table);
      return best;
    }
  }
}
