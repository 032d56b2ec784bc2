package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.runner.TableResult;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The same 1,000 changes on a table, and on one a tenth the size. A fact refers to each member. */
record IncrementalCases(Engine engine, Report report, int rows) {
  private static final int CHANGES = 1000;
  private static final int ROUNDS = 7;
  private static final String STAMPS = "CREATE INDEX IX_Stamp ON src.Item (ModifiedAt);";
  private static final String UPDATE =
      "UPDATE src.Item SET Grade = Grade + 1, ModifiedAt = '2024-02-0{round}' WHERE Id IN (SELECT n * {stride} - {round} FROM src.Number WHERE n <= 1000);";

  /**
   * One kind of source.
   *
   * @param columns further columns of the source table, and what follows them
   */
  private record Feed(String name, String source, String columns, String setUp, String change) {}

  private static final List<Feed> FEEDS =
      List.of(
          new Feed(
              "watermark",
              "changes: {watermark: ModifiedAt}, lookback: 1 second",
              ")",
              STAMPS,
              UPDATE),
          new Feed(
              "rowversion",
              "changes: {rowversion: Version}",
              ", Version rowversion)",
              "CREATE INDEX IX_Version ON src.Item (Version);",
              UPDATE),
          new Feed(
              "cdc",
              "changes: cdc",
              ")",
              "EXEC sys.sp_cdc_enable_db;\nGO\nEXEC sys.sp_cdc_enable_table @source_schema = N'src', @source_name = N'Item', @role_name = NULL;",
              UPDATE + "\nGO\nEXEC sys.sp_cdc_scan;"),
          new Feed(
              "change-tracking",
              "changes: change_tracking",
              ")",
              "ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON;\nGO\nALTER TABLE src.Item ENABLE CHANGE_TRACKING;",
              UPDATE),
          new Feed(
              "temporal",
              "changes: temporal, lookback: 0",
              ", Starts datetime2 GENERATED ALWAYS AS ROW START, Ends datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (Starts, Ends))"
                  + " WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.ItemHistory))",
              "CREATE INDEX IX_Starts ON src.Item (Starts); CREATE INDEX IX_Ends ON src.Item (Ends); CREATE INDEX IX_Past ON src.ItemHistory (Ends);",
              UPDATE),
          new Feed(
              "late-history",
              "changes: {watermark: ModifiedAt}, lookback: 1 second, effective: Since",
              ")",
              STAMPS,
              UPDATE.replace("SET ", "SET Since = '2021-01-01', ")));

  void run() throws Exception {
    for (Feed feed : FEEDS) {
      String name = "incremental-" + feed.name();
      if (!report.wants(name)) {
        continue;
      }
      if (engine.kind() == Engine.Kind.BABELFISH && !feed.source().contains("watermark")) {
        report.note(name + ": skipped, since Babelfish lacks this feed");
        continue;
      }
      try (Lab large = prepare(feed, rows);
          Lab small = prepare(feed, rows / 10)) {
        List<Double> onLarge = new ArrayList<>();
        List<Double> onSmall = new ArrayList<>();
        for (int round = 1; round <= ROUNDS; round++) {
          onLarge.add(change(large, feed, round));
          onSmall.add(change(small, feed, round));
        }
        report.ratio(name, Report.median(onLarge), Report.median(onSmall));
      }
    }
  }

  private Lab prepare(Feed feed, int members) throws SQLException {
    Lab lab = new Lab(engine, members).with("stride", members / CHANGES);
    lab.sql(
        "CREATE TABLE src.Item (Id int NOT NULL PRIMARY KEY, Grade int, Label nvarchar(40), Since date, ModifiedAt datetime2"
            + feed.columns()
            + ";");
    lab.sql(
        """
        INSERT INTO src.Item (Id, Grade, Label, Since, ModifiedAt)
        SELECT n, 0, CONCAT(N'Item ', n), '2020-01-01', DATEADD(second, n, CAST('2023-01-01' AS datetime2)) FROM src.Number;
        SELECT n AS SaleId, n AS Id, CAST('2022-01-01' AS date) AS SoldOn INTO src.Sale FROM src.Number;
        """);
    lab.sql(feed.setUp());
    lab.model(
        """
        warehouse: bench
        dimensions:
          Item: {source: {table: src.Item, %s}, key: Id, scd: 2, columns: {Id: int, Grade: int, Label: nvarchar(40)}}
        facts:
          Sales:
            {kind: transaction, source: {table: src.Sale}, grain: SaleId, deletes: keep,
             columns: {SaleId: int, SoldOn: date}, references: {Item: {as_of: SoldOn}}}
        """
            .formatted(feed.source()));
    lab.load();
    lab.analyze();
    return lab;
  }

  private static double change(Lab lab, Feed feed, int round) throws SQLException {
    lab.with("round", round).sql(feed.change());
    TableResult result = lab.load("--only", "Item").tables().get(0);
    if (result.counts().versioned() != CHANGES) {
      throw new IllegalStateException(
          feed.name() + " opened " + result.counts().versioned() + " versions");
    }
    return result.time().toNanos() / 1e9;
  }
}
