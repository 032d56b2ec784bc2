package dev.starsmith.runner.jdbc;

import com.microsoft.sqlserver.jdbc.SQLServerException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a server says about an error. */
public final class ServerErrors {

  /** What the generated T-SQL raises for a deadlock over an application lock. */
  private static final int LOCK_DEADLOCK = 50012;

  /**
   * Where an error was raised.
   *
   * @param procedure empty for the batch itself
   * @param line counted from the start of the batch, or of the one that created the procedure
   */
  public record Place(String procedure, int line) {}

  /** Finds the place in the exceptions of one driver. */
  @FunctionalInterface
  public interface Locator {
    Optional<Place> locate(SQLException error);
  }

  /** Deadlock, lock timeout and snapshot conflict. */
  private static final Set<Integer> CONFLICT = Set.of(1205, 1222, 3960, LOCK_DEADLOCK);

  /** Azure SQL's failovers, throttling and paused databases. */
  private static final Set<Integer> UNAVAILABLE =
      Set.of(
          4221, 10928, 10929, 40020, 40143, 40166, 40197, 40501, 40540, 40613, 42108, 42109, 49918,
          49919, 49920);

  private ServerErrors() {}

  /** The {@link Locator} for mssql-jdbc. */
  public static Optional<Place> locate(SQLException error) {
    return cause(error, SQLServerException.class)
        .map(SQLServerException::getSQLServerError)
        .map(
            e ->
                new Place(
                    Objects.requireNonNullElse(e.getProcedureName(), ""), (int) e.getLineNumber()));
  }

  /** Whether the same work may well succeed a moment later. */
  public static boolean isTransient(SQLException error) {
    return isConflict(error) || UNAVAILABLE.contains(error.getErrorCode());
  }

  /** Whether the work lost against another transaction, on a server that is well. */
  public static boolean isConflict(SQLException error) {
    return CONFLICT.contains(error.getErrorCode());
  }

  /** Whether generated code raised it, with a message that explains itself. */
  public static boolean isDeliberate(SQLException error) {
    return error.getErrorCode() / 1000 == 50;
  }

  /** Whether a connection broke or could not be made. */
  public static boolean isDisconnect(SQLException error) {
    String state = error.getSQLState();
    return state != null && state.startsWith("08S");
  }

  /** The server's message, after the script and the line that raised it where those are known. */
  public static String describe(SQLException error, Locator locator) {
    String message = message(error);
    if (!(error instanceof ScriptException script)) {
      return message;
    }
    Place place = locator.locate(error).orElse(new Place("", 1));
    if (place.procedure().isEmpty()) {
      int line = script.firstLine() + Math.max(place.line(), 1) - 1;
      return script.path() + ":" + line + ": " + message;
    }
    return "%s:%s: in %s, line %s: %s"
        .formatted(script.path(), script.firstLine(), place.procedure(), place.line(), message);
  }

  /** The server's whole message, with its number unless generated code raised it. */
  public static String message(SQLException error) {
    int code = error.getErrorCode();
    return error.getMessage() + (code > 0 && !isDeliberate(error) ? " (error " + code + ")" : "");
  }

  /** The first exception of a type in a chain of causes. */
  public static <T extends Throwable> Optional<T> cause(@Nullable Throwable error, Class<T> type) {
    for (Throwable link = error; link != null; link = link.getCause()) {
      if (type.isInstance(link)) {
        return Optional.of(type.cast(link));
      }
    }
    return Optional.empty();
  }
}
