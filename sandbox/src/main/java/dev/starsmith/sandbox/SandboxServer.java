package dev.starsmith.sandbox;

import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A logical SQL Server. */
public interface SandboxServer extends AutoCloseable {
  /** A JDBC URL that is valid in this JVM. Append {@code ;databaseName=X} to choose a database. */
  String url();

  /** Sets the hook that follows every simple statement of every session, or removes it. */
  void onStatement(@Nullable StatementHook hook);

  /** Moves the server's clock, forwards or backwards. */
  void shiftClock(Duration by);

  /** Stops the server's clock, so that commit times tie, or lets it follow real time again. */
  void freezeClock(boolean frozen);

  /** Expires everything that Change Tracking has recorded in a database. */
  void cleanUpChangeTracking(String database) throws SQLException;

  /** Makes a database report itself as a readable secondary. Writes stand in for its primary's. */
  void makeSecondary(String database) throws SQLException;

  /** Copies a database, in which no transaction may be open. */
  Backup backUp(String database) throws SQLException;

  /** Ends all sessions and drops all databases. */
  @Override
  void close();

  /** A copy of a database at one moment. */
  interface Backup {
    /** Puts the database back as it was, on a new recovery fork. */
    void restore() throws SQLException;
  }
}
