package dev.starsmith.runner;

import dev.starsmith.runner.ControlTables.LogRow;
import dev.starsmith.runner.ControlTables.Ticket;
import dev.starsmith.runner.Coordinator.Lease;
import dev.starsmith.runner.TableResult.Counts;
import dev.starsmith.runner.TableResult.Status;
import dev.starsmith.runner.jdbc.Cancellation;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes one table through its backfills, its copy and its load, and tries again where it may. */
final class TableLoader {

  private final Job job;
  private final Coordinator coordinator;
  private final Load load;
  private final @Nullable RemoteCopy copy;
  private final Deque<Backfill> backfills;
  private final Cancellation stop;
  private final long started = System.nanoTime();

  /** The run under which the last attempt began, and whether its connection broke. */
  private @Nullable Ticket ticket;

  private boolean disconnected;
  private long lastLogId;

  TableLoader(
      Job job,
      Coordinator coordinator,
      Load load,
      @Nullable RemoteCopy copy,
      List<Backfill> backfills) {
    this.job = job;
    this.coordinator = coordinator;
    this.load = load;
    this.copy = copy;
    this.backfills = new ArrayDeque<>(backfills);
    stop = job.cancellation().withTimeout(job.options().timeout);
  }

  TableResult run() {
    for (int attempt = 1; ; attempt++) {
      try {
        return succeeded(attempt());
      } catch (SQLException e) {
        String message = new ErrorPlaces(job).describe(e, load);
        boolean retry = disconnected || ServerErrors.isTransient(e) || ServerErrors.isDisconnect(e);
        Optional<LogRow> committed = settle(message);
        if (committed.isPresent()) {
          return succeeded(committed);
        }
        if (!retry || stop.isCancelled() || attempt > job.options().retries) {
          return failed(message, e);
        }
        try {
          job.pause(load.table(), attempt, e, message, stop);
        } catch (Cancellation.Stopped stopped) {
          return failed(message, e);
        }
        // A server that was away could not say before the pause whether the load had committed.
        committed = settle(message);
        if (committed.isPresent()) {
          return succeeded(committed);
        }
      }
    }
  }

  private Optional<LogRow> attempt() throws SQLException {
    ticket = null;
    disconnected = false;
    while (!backfills.isEmpty()) {
      try (Lease lease = coordinator.alone()) {
        work(lease, session -> backfills.element().run(job, session, lease.ticket().clock()));
      }
      backfills.remove();
    }
    try (Lease lease = coordinator.forLoad()) {
      work(lease, session -> job.load(session, load, copy, lease.ticket()));
      return job.control().lastLogRow(lease.session(), load, lease.ticket());
    }
  }

  private interface Work {
    void run(Session session) throws SQLException;
  }

  private void work(Lease lease, Work work) throws SQLException {
    ticket = lease.ticket();
    try (Heartbeat heartbeat = new Heartbeat(job.reporter(), load.table())) {
      work.run(job.watch(lease.session(), load.table(), stop));
    } catch (SQLException e) {
      disconnected = !lease.session().recover();
      throw e;
    }
  }

  /**
   * Leaves the log true after a failed attempt. Returns the log row if the load turns out to have
   * committed before its connection broke or its cancellation arrived.
   */
  private Optional<LogRow> settle(String message) {
    Ticket attempt = ticket;
    if (attempt == null) {
      return Optional.empty();
    }
    ControlTables control = job.control();
    try (Lease lease = coordinator.forLoad()) {
      Optional<LogRow> logged =
          control.lastLogRow(lease.session(), load, attempt).filter(row -> row.id() > lastLogId);
      String status = logged.map(LogRow::status).orElse("");
      if (status.equals("succeeded") && logged.get().isLoad()) {
        return logged;
      }
      if (!status.equals("failed")) {
        control.recordFailure(lease.session(), load, attempt, message);
        logged = control.lastLogRow(lease.session(), load, attempt);
      }
      lastLogId = logged.map(LogRow::id).orElse(lastLogId);
      ticket = null;
    } catch (SQLException e) {
      job.reporter()
          .progress(load.table(), "the failure is not logged: " + ServerErrors.message(e));
    }
    return Optional.empty();
  }

  private TableResult succeeded(Optional<LogRow> logged) {
    Counts counts = logged.map(LogRow::counts).orElse(Counts.NONE);
    String checks = logged.map(LogRow::checks).orElse(null);
    return new TableResult(load, Status.SUCCEEDED, counts, elapsed(), checks, null);
  }

  private TableResult failed(String message, SQLException cause) {
    if (ticket == null && !stop.isCancelled() && !coordinator.isConnected()) {
      // Every other table would spend its retries on the same lost server.
      job.cancellation().cancel("The run lost its lock on the warehouse.");
    }
    return new TableResult(load, Status.FAILED, Counts.NONE, elapsed(), message, cause);
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
