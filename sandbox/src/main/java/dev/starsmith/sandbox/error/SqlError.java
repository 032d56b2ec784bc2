package dev.starsmith.sandbox.error;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A T-SQL error, with SQL Server's number and the extent of what it ends. */
public final class SqlError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What an error ends when nothing catches it and XACT_ABORT is off. */
  public enum Reach {
    /** Nothing, even under XACT_ABORT: RAISERROR, or a DROP of what is not there. */
    NOTHING,
    STATEMENT,
    /** The procedure or batch, whose own CATCH cannot see it: a compile error. */
    SCOPE,
    /** The batch, leaving the transaction open: THROW. */
    BATCH,
    /** The batch and the transaction. */
    TRANSACTION
  }

  private static final Set<Integer> END_TRANSACTION =
      Set.of(
          235, 241, 245, 289, 295, 530, 1205, 1505, 2714, 3930, 3952, 3960, 8114, 8169, 8672, 13607,
          13608, 13609, 13623, 13624);
  private static final Set<Integer> END_BATCH = Set.of(127, 1014);
  private static final int NOTHING_TO_DROP = 3701;

  private final int number;
  private final Reach reach;
  private final int severity;
  private final int state;
  private @Nullable String procedure;
  private int line;

  public SqlError(int number, String message, Reach reach, int severity, int state) {
    super(message, null, false, false);
    this.number = number;
    this.reach = reach;
    this.severity = severity;
    this.state = state;
  }

  /** An error of a running statement. The message is a format string. */
  public static SqlError of(int number, String message, @Nullable Object... arguments) {
    String text = String.format(Locale.ROOT, message, arguments);
    if (number == NOTHING_TO_DROP) {
      return new SqlError(number, text, Reach.NOTHING, 11, 1);
    }
    Reach reach =
        END_TRANSACTION.contains(number)
            ? Reach.TRANSACTION
            : END_BATCH.contains(number) ? Reach.BATCH : Reach.STATEMENT;
    return new SqlError(number, text, reach, 16, 1);
  }

  /** An error that SQL Server finds when it compiles a statement. */
  public static SqlError compile(int number, String message, @Nullable Object... arguments) {
    return new SqlError(number, String.format(Locale.ROOT, message, arguments), Reach.SCOPE, 16, 1);
  }

  /** Records where the error arose, unless that is already known. */
  public SqlError at(@Nullable String inProcedure, int atLine) {
    if (line == 0) {
      procedure = inProcedure;
      line = atLine;
    }
    return this;
  }

  /** The same error at the same place, with another reach. */
  public SqlError reaching(Reach other) {
    return new SqlError(number, text(), other, severity, state).at(procedure, line);
  }

  public String text() {
    return String.valueOf(getMessage());
  }

  public int number() {
    return number;
  }

  public Reach reach() {
    return reach;
  }

  public int severity() {
    return severity;
  }

  public int state() {
    return state;
  }

  public @Nullable String procedure() {
    return procedure;
  }

  public int line() {
    return line;
  }
}
