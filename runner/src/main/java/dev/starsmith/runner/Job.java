package dev.starsmith.runner;

import dev.starsmith.runner.jdbc.Cancellation;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What every part of one run shares. */
record Job(
    Plan plan,
    Scripts scripts,
    Servers servers,
    RunOptions options,
    Reporter reporter,
    Cancellation cancellation) {

  private static final int NAP_MILLIS = 100;

  ControlTables control() {
    return new ControlTables(plan);
  }

  /** Connects to the warehouse, waiting out a failover or a database that is waking up. */
  Session connect() throws SQLException {
    for (int attempt = 1; ; attempt++) {
      try {
        return servers.warehouse().open();
      } catch (SQLException e) {
        if (!ServerErrors.isTransient(e) || attempt > options.retries) {
          throw e;
        }
        pause(plan.warehouse(), attempt, e, ServerErrors.message(e), cancellation);
      }
    }
  }

  /** One attempt at a table: its copy if it has one, and its load. */
  void load(Session session, Load load, @Nullable RemoteCopy copy, ControlTables.Ticket ticket)
      throws SQLException {
    boolean rebuilds = Selection.isRebuilt(load, this);
    RemoteCopy.Use call = () -> control().load(session, load, ticket, options, rebuilds);
    if (copy == null) {
      call.run();
    } else {
      copy.around(this, session, load.table(), ticket.clock(), rebuilds, call);
    }
  }

  Session watch(Session session, String subject, Cancellation stop) {
    return session.watched(stop, text -> reporter.progress(subject, text));
  }

  /** Announces a retry and waits for it. */
  void pause(String subject, int retry, SQLException cause, String reason, Cancellation stop)
      throws Cancellation.Stopped {
    long millis = Backoff.before(retry, cause, options).toMillis();
    String seconds = BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
    reporter.progress(
        subject,
        "retry %s of %s in %s s, after: %s".formatted(retry, options.retries, seconds, reason));
    for (long waited = 0; waited < millis; waited += NAP_MILLIS) {
      try {
        Thread.sleep(NAP_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        cancellation.cancel(Run.INTERRUPTED);
      }
      stop.check();
    }
  }
}
