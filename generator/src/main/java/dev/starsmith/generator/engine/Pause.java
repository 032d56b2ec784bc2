package dev.starsmith.generator.engine;

import java.sql.SQLException;

/** The wait between two polls of a server. */
final class Pause {

  private Pause() {}

  static void millis(int millis) throws SQLException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("Interrupted while waiting for the server.", e);
    }
  }
}
