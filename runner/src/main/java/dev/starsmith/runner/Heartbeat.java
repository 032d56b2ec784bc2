package dev.starsmith.runner;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;

/** Says at intervals that a table is still loading, since a long statement says nothing. */
final class Heartbeat implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  private final Timer timer = new Timer("starsmith-heartbeat", true);

  Heartbeat(Reporter reporter, String table) {
    this(reporter, table, INTERVAL);
  }

  Heartbeat(Reporter reporter, String table, Duration interval) {
    long started = System.nanoTime();
    TimerTask beat =
        new TimerTask() {
          @Override
          public void run() {
            long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
            reporter.progress(table, "still loading after " + seconds + " s");
          }
        };
    timer.schedule(beat, interval.toMillis(), interval.toMillis());
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
