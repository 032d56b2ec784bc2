package dev.starsmith.sandbox.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.StatementHook;
import dev.starsmith.sandbox.admin.Definitions;
import dev.starsmith.sandbox.admin.Layout;
import dev.starsmith.sandbox.admin.TableBuilder;
import dev.starsmith.sandbox.bind.Binder;
import dev.starsmith.sandbox.bind.Messages;
import dev.starsmith.sandbox.catalog.Journal;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Command;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Dml;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Stmt;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Runs the statements of one frame: control flow, and what each kind of error ends. */
final class Interpreter {
  private enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  private final Frame frame;
  private final Session session;
  private long returned;

  Interpreter(Frame frame) {
    this.frame = frame;
    this.session = frame.session;
  }

  static String place(Frame frame, Stmt statement) {
    return " (line "
        + statement.line()
        + (frame.procedure == null ? "" : " of " + frame.procedureName())
        + ")";
  }

  /** Runs a whole body and returns its status. {@code scoped} says that its #tables end with it. */
  long run(List<Stmt> body, boolean scoped) {
    try {
      // Variables exist from the start, whether or not the branch that declares them runs.
      Checker.walk(
          body,
          statement -> {
            if (statement.command() instanceof Command.Declare declare) {
              declare
                  .variables()
                  .forEach(variable -> frame.declare(variable.name(), frame.type(variable), null));
            } else if (statement.command() instanceof Command.DeclareTable declare) {
              frame.change(
                  () ->
                      session.transaction.wrote(
                          TableBuilder.define(frame, Name.of(declare.name()), declare.elements())
                              .apply()));
            }
          });
      block(body);
      return returned;
    } finally {
      dropPrivateTables(scoped);
    }
  }

  private void dropPrivateTables(boolean scoped) {
    List<Table> tables = new ArrayList<>(frame.tableVariables.values());
    tables.forEach(session.transaction.survivors::remove);
    if (scoped) {
      tables.addAll(frame.environment.temporaries.values());
    }
    if (tables.isEmpty() || session.isClosed()) {
      return;
    }
    frame.change(
        () -> {
          frame
              .backend()
              .run(
                  "DROP TABLE IF EXISTS "
                      + tables.stream().map(Table::storage).collect(joining(", ")));
          // No rollback brings these back, so their removal is not in the transaction's journal.
          Journal permanent = new Journal(frame.catalog());
          for (Table table : tables) {
            Layout.parts(table).forEach(part -> table.database.remove(permanent, part));
            session.server.statistics.forget(table);
          }
        });
  }

  private Flow block(List<Stmt> body) {
    for (Stmt statement : body) {
      Flow flow = statement(statement);
      if (flow != Flow.NEXT) {
        return flow;
      }
    }
    return Flow.NEXT;
  }

  private Flow statement(Stmt statement) {
    Command command = statement.command();
    if (frame.isOn("NOEXEC")
        && !(command instanceof Command.SetOption set && set.options().contains("NOEXEC"))) {
      return Flow.NEXT;
    }
    if (command instanceof Command.Block block) {
      return block(block.body());
    }
    if (command instanceof Command.Try attempt) {
      return attempt(attempt);
    }
    if (command instanceof Command.Jump jump) {
      return jump == Command.Jump.BREAK ? Flow.BREAK : Flow.CONTINUE;
    }
    return guarded(
        statement,
        () -> {
          if (command instanceof Command.If branch) {
            return test(statement, branch.condition())
                ? statement(branch.then())
                : branch.otherwise() == null ? Flow.NEXT : statement(branch.otherwise());
          }
          if (command instanceof Command.While loop) {
            Flow flow = Flow.NEXT;
            while (flow != Flow.BREAK && flow != Flow.RETURN && test(statement, loop.condition())) {
              flow = statement(loop.body());
            }
            return flow == Flow.RETURN ? flow : Flow.NEXT;
          }
          start(statement);
          if (command instanceof Command.Return exit) {
            returned =
                exit.code() != null && frame.valueOf(exit.code(), SqlType.INT) instanceof Long code
                    ? code
                    : 0;
            return Flow.RETURN;
          }
          simple(command);
          return finish(statement);
        });
  }

  /** Runs other work in the place of a statement. */
  void perform(Stmt statement, Runnable work) {
    guarded(
        statement,
        () -> {
          start(statement);
          work.run();
          return finish(statement);
        });
  }

  private void start(Stmt statement) {
    session.checkInterrupts();
    session.statementTime = session.server.now();
    session.place = place(frame, statement);
    frame.maxRecursion = statement.maxRecursion();
  }

  private boolean test(Stmt statement, Expr condition) {
    start(statement);
    boolean truth =
        Boolean.TRUE.equals(frame.evaluate(binder -> binder.scalar(condition)).constant());
    session.rowCount = 0;
    session.lastError = 0;
    return truth;
  }

  private Flow finish(Stmt statement) {
    session.checkInterrupts();
    session.lastError = 0;
    StatementHook hook = session.server.hook;
    try {
      return switch (hook == null
          ? StatementHook.Outcome.CONTINUE
          : hook.after(
              new StatementHook.Executed(
                  session.id,
                  frame.procedureName(),
                  statement.line(),
                  statement.text(),
                  session.rowCount))) {
        case CONTINUE -> Flow.NEXT;
        case FAIL ->
            throw SqlError.of(
                StatementHook.INJECTED_ERROR, "A failure was injected after this statement.");
        case CANCEL -> throw new Signal(Signal.Reason.CANCELLED);
        case KILL -> throw new Signal(Signal.Reason.KILLED);
      };
    } catch (SQLException e) {
      throw new IllegalStateException("The statement hook failed.", e);
    }
  }

  private Flow guarded(Stmt statement, Supplier<Flow> work) {
    try {
      return work.get();
    } catch (SqlError error) {
      return raise(error.at(frame.procedureName(), statement.line()));
    } catch (Signal signal) {
      if (signal.reason == Signal.Reason.CANCELLED && frame.isOn("XACT_ABORT")) {
        session.transaction.rollback();
      }
      throw signal;
    }
  }

  private Flow raise(SqlError error) {
    SqlError.Reach reach = error.reach();
    session.lastError = error.number();
    session.rowCount = 0;
    boolean fatal =
        reach == SqlError.Reach.TRANSACTION
            || (reach != SqlError.Reach.NOTHING && frame.isOn("XACT_ABORT"));
    if (session.tryDepth > (reach == SqlError.Reach.SCOPE ? frame.tryDepth : 0)) {
      // Once it is caught, even a RAISERROR dooms the transaction under XACT_ABORT.
      session.transaction.doomed |=
          (fatal || frame.isOn("XACT_ABORT") || error.number() == Calls.UNBALANCED)
              && session.transaction.isOpen();
      throw new Signal(Signal.Reason.CAUGHT, error, reach == SqlError.Reach.SCOPE ? frame : null);
    }
    session.results.add(Session.failure(error));
    if (fatal) {
      session.transaction.rollback();
    }
    if (fatal || reach == SqlError.Reach.BATCH) {
      throw new Signal(Signal.Reason.ABORTED);
    }
    returned = -6;
    return reach == SqlError.Reach.SCOPE ? Flow.RETURN : Flow.NEXT;
  }

  private Flow attempt(Command.Try attempt) {
    SqlError outer = session.caught;
    session.tryDepth++;
    frame.tryDepth++;
    try {
      return block(attempt.body());
    } catch (Signal signal) {
      if (signal.reason != Signal.Reason.CAUGHT || signal.blind == frame) {
        throw signal;
      }
      session.caught = signal.error;
    } finally {
      session.tryDepth--;
      frame.tryDepth--;
    }
    try {
      return block(attempt.handler());
    } finally {
      session.caught = outer;
    }
  }

  private void simple(Command command) {
    if (command instanceof Command.Assign assign) {
      assign(assign.variable(), assign.value());
    } else if (command instanceof Command.Declare declare) {
      for (Command.Parameter variable : declare.variables()) {
        if (variable.initial() != null) {
          assign(variable.name(), variable.initial());
        }
      }
    } else if (command instanceof Command.Read read) {
      new Reader(frame).run(read.query());
    } else if (command instanceof Dml dml) {
      new Writer(frame).run(dml);
    } else if (command instanceof Command.Exec || command instanceof Command.ExecText) {
      new Calls(frame).run(command);
    } else if (!(command instanceof Command.DeclareTable)) {
      uncounted(command);
      session.rowCount = 0;
    }
  }

  private void assign(String variable, Expr value) {
    frame.assign(variable, binder -> binder.scalar(value));
    session.rowCount = 1;
  }

  private void uncounted(Command command) {
    Transaction transaction = session.transaction;
    if (command instanceof Ddl ddl) {
      try {
        new Definitions(frame).run(ddl);
      } catch (SqlError error) {
        throw DdlErrors.of(ddl, error);
      }
    } else if (command == Command.Transaction.BEGIN) {
      transaction.begin();
    } else if (command == Command.Transaction.COMMIT) {
      transaction.commit();
    } else if (command == Command.Transaction.ROLLBACK) {
      if (!transaction.isOpen()) {
        throw SqlError.of(
            3903, "The ROLLBACK TRANSACTION request has no corresponding BEGIN TRANSACTION.");
      }
      transaction.rollback();
    } else if (command instanceof Command.SetOption set) {
      Settings.set(frame, set);
    } else if (command instanceof Command.IdentityInsert set) {
      Settings.identityInsert(frame, set);
    } else if (command instanceof Command.Use use) {
      frame.environment.database = Settings.use(frame, use.database());
    } else if (command instanceof Command.Print print) {
      session.results.add(new Result.Message(text(print.value(), "")));
    } else if (command instanceof Command.Throw error) {
      throw thrown(error.arguments());
    } else if (command instanceof Command.Raise error) {
      raiserror(error.arguments());
    } else {
      pause(((Command.Wait) command).delay());
    }
  }

  private String text(Expr expr, String ifNull) {
    return Objects.toString(frame.valueOf(expr, SqlType.sized(Kind.NVARCHAR, 4000)), ifNull);
  }

  private int number(Expr expr) {
    return frame.valueOf(expr, SqlType.INT) instanceof Long number ? number.intValue() : 0;
  }

  private SqlError thrown(List<Expr> arguments) {
    if (arguments.isEmpty()) {
      return requireNonNull(session.caught).reaching(SqlError.Reach.BATCH);
    }
    int number = number(arguments.get(0));
    if (number < 50_000) {
      return SqlError.of(
          35100,
          "Error number %d in the THROW statement is outside the valid range. Specify an error number in the valid range of 50000 to 2147483647.",
          number);
    }
    String message = text(arguments.get(1), "");
    // A single percent sign starts a format specifier, and SQL Server then loses the whole text.
    message = message.replace("%%", "").contains("%") ? "" : message.replace("%%", "%");
    return new SqlError(
        number,
        message.substring(0, Math.min(message.length(), 2048)),
        SqlError.Reach.BATCH,
        16,
        number(arguments.get(2)));
  }

  private void raiserror(List<Expr> arguments) {
    if (!new Binder(frame).scalar(arguments.get(0)).kind().isText()) {
      throw new Refusal("RAISERROR with a message number");
    }
    for (Expr argument : arguments.subList(3, arguments.size())) {
      Kind kind = new Binder(frame).scalar(argument).kind();
      if (kind == Kind.BIT || (!kind.isInteger() && !kind.isText() && !kind.isBinary())) {
        throw SqlError.of(2748, "Cannot specify %s data type as a substitution parameter.", kind);
      }
    }
    String message =
        Messages.format(
            text(arguments.get(0), ""),
            arguments.stream().skip(3).map(argument -> text(argument, "(null)")).toList());
    message = message.length() > 2047 ? message.substring(0, 2044) + "..." : message;
    int severity = number(arguments.get(1));
    if (severity > 10) {
      throw new SqlError(
          50_000, message, SqlError.Reach.NOTHING, severity, number(arguments.get(2)));
    }
    session.results.add(new Result.Message(message));
  }

  private void pause(Expr delay) {
    long nanos =
        frame.valueOf(delay, SqlType.of(Kind.TIME)) instanceof LocalTime time
            ? time.toNanoOfDay()
            : 0;
    for (long end = System.nanoTime() + nanos; System.nanoTime() - end < 0; ) {
      session.checkInterrupts();
      LockSupport.parkNanos(2_000_000);
    }
  }
}
