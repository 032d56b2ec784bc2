package dev.starsmith.runner;

import dev.starsmith.runner.copy.InsertSink;
import dev.starsmith.runner.copy.Inserts;
import dev.starsmith.runner.copy.RowSink;
import dev.starsmith.runner.jdbc.Batch;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Session;
import dev.starsmith.runner.jdbc.Table;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Carries out a {@link Transfer}. */
record RemoteCopy(String system, SqlFile prepare, SqlFile extract) {

  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);
  private static final String DROP_WORK_TABLES =
      "DROP TABLE IF EXISTS #Arrived; DROP TABLE IF EXISTS #Reread;"
          + " DROP TABLE IF EXISTS #Doubted; DROP TABLE IF EXISTS #Position;"
          + " DROP TABLE IF EXISTS #Described;";

  static RemoteCopy read(Scripts scripts, Transfer transfer) throws RunException {
    return new RemoteCopy(
        transfer.system(),
        SqlFile.read(scripts, transfer.prepare()),
        SqlFile.read(scripts, transfer.extract()));
  }

  /** What reads the copied rows on the warehouse. */
  interface Use {
    void run() throws SQLException;
  }

  /**
   * Fills {@code #Arrived} and {@code #Position} of the warehouse session, and has them used. If
   * that leaves keys in {@code #Doubted}, it copies their rows again and has those used too.
   */
  void around(
      Job job, Session warehouse, String table, LocalDateTime clock, boolean rebuilds, Use use)
      throws SQLException {
    List<Batch> preparing = batches(prepare, 2);
    List<Batch> steps = batches(extract, 3);
    String arguments =
        "DECLARE @At datetime2 = %s, @Resync bit = %s, @Rebuild bit = %s; "
            .formatted(
                Literals.of(clock), Literals.of(job.options().resync), Literals.of(rebuilds));
    // Left behind, these would be taken for the work tables of the connection's next load.
    try (Tidy tidy = () -> dropWorkTables(warehouse, job.options().preview)) {
      if (ask(warehouse, preparing.get(0)).isEmpty()) {
        use.run();
        return;
      }
      try (Session opened = job.servers().sources().of(system).open()) {
        Session source = job.watch(opened, table, warehouse.cancellation());
        source.runBatch(
            extract.path(),
            steps.get(0),
            (index, rows) -> new InsertSink(warehouse).copy(rows, "#Described", count -> {}));
        Batch last = preparing.get(1);
        Row position = ask(warehouse, new Batch(arguments + last.text(), last.line(), 1)).get(0);
        // What a rebuild forgets in the first of its two calls must not commit without the second.
        if (rebuilds) {
          warehouse.execute("BEGIN TRANSACTION;");
        }
        exchange(
            steps.subList(1, steps.size()),
            source,
            warehouse,
            position,
            use,
            text -> job.reporter().progress(table, text));
        if (rebuilds) {
          warehouse.execute("COMMIT TRANSACTION;");
        }
      }
    }
  }

  /** A preview's transaction outlasts the copy. */
  private static void dropWorkTables(Session warehouse, boolean keepsTransaction) {
    if (!keepsTransaction) {
      warehouse.tidy(DROP_WORK_TABLES);
      return;
    }
    try {
      warehouse.execute(DROP_WORK_TABLES);
    } catch (SQLException e) {
      warehouse.close();
    }
  }

  private List<Row> ask(Session warehouse, Batch batch) throws SQLException {
    List<Row> answer = new ArrayList<>();
    warehouse.runBatch(
        prepare.path(), batch, (index, rows) -> answer.addAll(Table.read(rows).rows()));
    return answer;
  }

  private interface Tidy extends AutoCloseable {
    @Override
    void close();
  }

  private void exchange(
      List<Batch> steps,
      Session source,
      Session warehouse,
      Row position,
      Use use,
      Consumer<String> progress)
      throws SQLException {
    source.runBatch(extract.path(), steps.get(0), Session.DISCARD);
    Inserts start = new Inserts(source, "#Position");
    start.add(position.values().toArray());
    start.flush();
    copy(source, steps.get(1), warehouse, "#Arrived", progress);
    use.run();
    if (steps.size() > 2 && !warehouse.query("SELECT TOP (1) 1 FROM #Doubted;").isEmpty()) {
      warehouse.execute(
          "SELECT * FROM #Doubted;",
          (index, rows) -> new InsertSink(source).copy(rows, "#Doubted", count -> {}));
      copy(source, steps.get(2), warehouse, "#Reread", progress);
      warehouse.execute("UPDATE #Position SET IsReread = 1;");
      use.run();
    }
  }

  /** Copies each result of a batch: rows, or the position that they reach. */
  private void copy(
      Session source, Batch select, Session warehouse, String into, Consumer<String> progress)
      throws SQLException {
    source.runBatch(
        extract.path(),
        select,
        (index, rows) -> {
          if (rows.getMetaData().getColumnLabel(1).equals("_State")) {
            new InsertSink(warehouse).copy(rows, "#Position", count -> {});
          } else {
            Meter meter = new Meter(progress);
            meter.show(RowSink.into(warehouse).copy(rows, into, meter));
          }
        });
  }

  private static List<Batch> batches(SqlFile file, int least) throws SQLException {
    List<Batch> batches = Batch.split(file.text());
    if (batches.size() < least) {
      throw new SQLException(
          file.path() + " has " + batches.size() + " batches instead of " + least + ".");
    }
    return batches;
  }

  /** Reports the rows so far at a pace that suits a terminal and a log file alike. */
  private final class Meter implements LongConsumer {
    private final Consumer<String> progress;
    private final long started = System.nanoTime();
    private long shown = started;

    Meter(Consumer<String> progress) {
      this.progress = progress;
    }

    @Override
    public void accept(long rows) {
      if (System.nanoTime() - shown >= PROGRESS_INTERVAL.toNanos()) {
        show(rows);
      }
    }

    void show(long rows) {
      shown = System.nanoTime();
      progress.accept(
          String.format(
              Locale.ROOT,
              "copied %,d rows from %s in %.2f s",
              rows,
              system,
              (shown - started) / 1e9));
    }
  }
}
