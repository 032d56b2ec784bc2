package dev.starsmith.runner;

import dev.starsmith.runner.ControlTables.LogRow;
import dev.starsmith.runner.ControlTables.Ticket;
import dev.starsmith.runner.TableResult.Counts;
import dev.starsmith.runner.TableResult.Status;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs loads one after another in one transaction, which it rolls back. An error ends that
 * transaction, and so the preview. A failed check does not.
 */
record Preview(Job job, Session session, Ticket ticket, Map<String, RemoteCopy> copies) {

  /**
   * The caller ends the run. While {@code #Preview} exists, no load works outside a transaction.
   */
  List<TableResult> run(List<Load> loads) throws SQLException {
    session.execute("CREATE TABLE #Preview (Position int NULL);");
    List<TableResult> results = new ArrayList<>();
    try {
      session.execute("BEGIN TRANSACTION;");
      for (Load load : loads) {
        boolean hasEnded = results.stream().anyMatch(result -> result.cause() != null);
        TableResult result =
            hasEnded
                ? TableResult.untouched(load, Status.SKIPPED, "the preview has ended")
                : table(load);
        results.add(result);
        job.reporter().table(result);
      }
    } finally {
      session.recover();
    }
    return results;
  }

  private TableResult table(Load load) {
    long started = System.nanoTime();
    ControlTables control = job.control();
    Session watched =
        job.watch(session, load.table(), job.cancellation().withTimeout(job.options().timeout));
    try (Heartbeat heartbeat = new Heartbeat(job.reporter(), load.table())) {
      job.load(watched, load, copies.get(load.table()), ticket);
      LogRow logged = control.lastLogRow(watched, load, ticket).orElseThrow();
      Status status = control.failedCheck(watched, logged) ? Status.FAILED : Status.SUCCEEDED;
      return new TableResult(
          load,
          status,
          logged.counts(),
          since(started),
          logged.checks(),
          null,
          control.sample(watched, load, ticket));
    } catch (SQLException e) {
      session.recover();
      String message = new ErrorPlaces(job).describe(e, load);
      return new TableResult(load, Status.FAILED, Counts.NONE, since(started), message, e);
    }
  }

  private static Duration since(long started) {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
