package dev.starsmith.runner;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one table fared.
 *
 * @param message why it failed or was skipped, or else the checks that it did not pass
 * @param sample some of what a preview wrote
 */
public record TableResult(
    Load load,
    Status status,
    Counts counts,
    Duration time,
    @Nullable String message,
    @Nullable Exception cause,
    List<Change> sample) {

  TableResult(
      Load load,
      Status status,
      Counts counts,
      Duration time,
      @Nullable String message,
      @Nullable Exception cause) {
    this(load, status, counts, time, message, cause, List.of());
  }

  /**
   * One value of a row that a preview wrote.
   *
   * @param change what happened to the row: inserted, changed, deleted, or written if that is not
   *     known
   */
  public record Change(
      String key, String change, String column, @Nullable String before, @Nullable String after) {}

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
