package dev.starsmith.sandbox;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Watches a server's statements, and can make things go wrong between any two of them. */
@FunctionalInterface
public interface StatementHook {
  /** The error number that {@link Outcome#FAIL} raises. */
  int INJECTED_ERROR = 59999;

  /**
   * Runs on the session's thread once a simple statement has taken effect. It may use other
   * connections, whose statements reach the hook too.
   */
  Outcome after(Executed statement) throws SQLException;

  /**
   * A statement that has just run.
   *
   * @param session its {@code @@SPID}
   * @param procedure the procedure that holds it, without schema, or null in a batch
   * @param line its first line within its batch
   * @param rows its {@code @@ROWCOUNT}
   */
  record Executed(int session, @Nullable String procedure, int line, String text, long rows) {}

  /** What happens to the session next. */
  enum Outcome {
    CONTINUE,
    /** Raises an error at this statement, which CATCH can catch. */
    FAIL,
    /** Ends the batch as a client's cancel does: no CATCH runs. */
    CANCEL,
    /** Ends the session: its transaction rolls back and its locks are released. */
    KILL
  }
}
