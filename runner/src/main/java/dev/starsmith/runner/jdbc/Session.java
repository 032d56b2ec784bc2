package dev.starsmith.runner.jdbc;

import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A connection in autocommit mode that reads every result of every batch, because an error can
 * follow any of them. It uses plain statements only, so that temporary tables and SET options last.
 */
public final class Session implements AutoCloseable {

  /** Receives the result sets of a batch, numbered from zero. */
  @FunctionalInterface
  public interface Results {
    void accept(int index, ResultSet rows) throws SQLException;
  }

  /** Ignores every row. */
  public static final Results DISCARD = (index, rows) -> {};

  private static final System.Logger LOG = System.getLogger(Session.class.getName());

  private final Connection connection;
  private final @Nullable Terminator terminator;
  private final Cancellation cancellation;
  private final Consumer<String> messages;

  private Session(
      Connection connection,
      @Nullable Terminator terminator,
      Cancellation cancellation,
      Consumer<String> messages) {
    this.connection = connection;
    this.terminator = terminator;
    this.cancellation = cancellation;
    this.messages = messages;
  }

  static Session of(Endpoint endpoint, Connection connection) throws SQLException {
    Session plain = new Session(connection, null, new Cancellation(), message -> {});
    try {
      if (connection instanceof SQLServerConnection
          && plain.query("SELECT @@VERSION;").get(0).text(0).contains("Babelfish")) {
        return new Session(
            connection, Terminator.of(endpoint, plain), plain.cancellation, plain.messages);
      }
      return plain;
    } catch (SQLException e) {
      plain.close();
      throw e;
    }
  }

  /** The same connection, for work that can be stopped and whose progress messages are shown. */
  public Session watched(Cancellation stop, Consumer<String> progress) {
    return new Session(connection, terminator, stop, progress);
  }

  public boolean isBabelfish() {
    return terminator != null;
  }

  public Connection connection() {
    return connection;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public void execute(String sql) throws SQLException {
    execute(sql, DISCARD);
  }

  public void execute(String sql, Results results) throws SQLException {
    cancellation.check();
    boolean live = listen();
    Statement statement = connection.createStatement();
    // Closing a statement reads what is left of its results, so the watchdog closes last.
    try (Watchdog watchdog = new Watchdog(connection, statement, terminator, cancellation);
        statement) {
      statement.setEscapeProcessing(false);
      int index = 0;
      for (boolean hasRows = statement.execute(sql);
          hasRows || statement.getUpdateCount() != -1;
          hasRows = statement.getMoreResults()) {
        if (hasRows) {
          consume(statement.getResultSet(), index++, results, watchdog);
        }
      }
      for (SQLWarning w = statement.getWarnings(); w != null && !live; w = w.getNextWarning()) {
        show(w.getErrorCode(), String.valueOf(w.getMessage()));
      }
    } catch (SQLException e) {
      cancellation.check();
      throw e;
    }
  }

  /** Every result set of a batch. */
  public List<Table> tables(String sql) throws SQLException {
    List<Table> tables = new ArrayList<>();
    execute(sql, (index, rows) -> tables.add(Table.read(rows)));
    return tables;
  }

  /** The rows of a batch's last result set, or none if it has no result set. */
  public List<Row> query(String sql) throws SQLException {
    List<Table> tables = tables(sql);
    return tables.isEmpty() ? List.of() : tables.get(tables.size() - 1).rows();
  }

  /** Runs batches until one fails, and then rolls back what the script has left open. */
  public void runScript(String path, String script) throws SQLException {
    try {
      for (Batch batch : Batch.split(script)) {
        runBatch(path, batch, DISCARD);
      }
    } catch (SQLException e) {
      recover();
      throw e;
    }
  }

  public void runBatch(String path, Batch batch, Results results) throws SQLException {
    try {
      for (int i = 0; i < batch.repeat(); i++) {
        execute(batch.text(), results);
      }
    } catch (Cancellation.Stopped | ScriptException e) {
      throw e;
    } catch (SQLException e) {
      throw new ScriptException(path, batch.line(), e);
    }
  }

  /** Rolls back any open transaction, and says whether the connection still works. */
  public boolean recover() {
    return tidy("");
  }

  /** As {@link #recover}, and then cleans up. If that fails, the connection is closed. */
  public boolean tidy(String sql) {
    try {
      watched(new Cancellation(), messages)
          .execute("IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;" + sql);
      return true;
    } catch (SQLException e) {
      close();
      return false;
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "The connection was already broken.", e);
    }
  }

  private static void consume(ResultSet rows, int index, Results results, Watchdog watchdog)
      throws SQLException {
    try {
      results.accept(index, rows);
    } catch (SQLException | RuntimeException e) {
      // Closing the statement would otherwise read all the rows that are still to come.
      watchdog.cancel();
      throw e;
    }
    boolean more = true;
    while (more) {
      more = rows.next();
    }
  }

  /** Asks the driver for each message as it arrives, if it is one that can do that. */
  private boolean listen() {
    if (!(connection instanceof SQLServerConnection driver)) {
      return false;
    }
    driver.setServerMessageHandler(
        message -> {
          if (!message.isErrorMessage()) {
            show(message.getErrorNumber(), message.getErrorMessage());
          }
          return message;
        });
    return true;
  }

  /** PRINT has number 0 and RAISERROR 50000. The server's own notices are no progress. */
  private void show(int number, String message) {
    if (number == 0 || number >= 50000) {
      messages.accept(message);
    }
  }
}
