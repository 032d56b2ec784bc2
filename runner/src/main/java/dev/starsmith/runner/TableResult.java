package dev.starsmith.runner;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one table fared.
 *
 * @param message why it failed or was skipped, or else the checks that it did not pass
 */
public record TableResult(
    Load load,
    Status status,
    Counts counts,
    Duration time,
    @Nullable String message,
    @Nullable Exception cause) {

  /** A dry run leaves each table planned. */
  public enum Status {
    SUCCEEDED,
    FAILED,
    SKIPPED,
    PLANNED
  }

  /** Rows, as the load log counts them. */
  public record Counts(long inserted, long updated, long versioned, long deleted, long rejected) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0);
  }

  static TableResult untouched(Load load, Status status, String message) {
    return new TableResult(load, status, Counts.NONE, Duration.ZERO, message, null);
  }
}
