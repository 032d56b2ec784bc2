package dev.starsmith.runner;

import dev.starsmith.runner.jdbc.ServerErrors;
import java.sql.SQLException;
import java.time.Duration;

/** How long to wait before a retry. */
final class Backoff {

  private static final Duration AFTER_CONFLICT = Duration.ofMillis(500);
  private static final Duration LONGEST = Duration.ofSeconds(60);

  private Backoff() {}

  /**
   * A conflict is over as soon as its winner ends. A server that fails over or wakes up can take a
   * minute, and Azure SQL asks for pauses that grow from 5 seconds to 60.
   *
   * @param retry counted from one
   */
  static Duration before(int retry, SQLException cause, RunOptions options) {
    return ServerErrors.isConflict(cause)
        ? grown(AFTER_CONFLICT, 2, retry)
        : grown(Duration.ofSeconds(options.retryWait), 4, retry);
  }

  private static Duration grown(Duration first, int factor, int retry) {
    double millis = first.toMillis() * Math.pow(factor, retry - 1);
    return Duration.ofMillis(
        Math.max(first.toMillis(), (long) Math.min(millis, (double) LONGEST.toMillis())));
  }
}
