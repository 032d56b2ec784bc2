package dev.starsmith.sandbox;

import dev.starsmith.sandbox.admin.DatabaseCopy;
import dev.starsmith.sandbox.admin.Tracking;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.engine.Result;
import dev.starsmith.sandbox.engine.Server;
import dev.starsmith.sandbox.engine.Session;
import dev.starsmith.sandbox.jdbc.SandboxDriver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server in a sandbox, reachable by URL until it is closed. */
final class HostedServer implements SandboxServer {
  private final Server server;
  private final Consumer<HostedServer> onClose;
  private final String url;

  HostedServer(Server server, Consumer<HostedServer> onClose) {
    this.server = server;
    this.onClose = onClose;
    this.url = SandboxDriver.publish(server);
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public void onStatement(@Nullable StatementHook hook) {
    server.hook = hook;
  }

  @Override
  public void shiftClock(Duration by) {
    server.shiftClock(by);
  }

  @Override
  public void freezeClock(boolean frozen) {
    server.freezeClock(frozen);
  }

  @Override
  public void cleanUpChangeTracking(String database) throws SQLException {
    administer(
        database,
        frame ->
            frame.database().tables().stream()
                .filter(table -> table.trackedFrom >= 0)
                .forEach(table -> new Tracking(frame).expire(table, false)));
  }

  @Override
  public void makeSecondary(String database) throws SQLException {
    administer(database, frame -> frame.database().isSecondary = true);
  }

  @Override
  public Backup backUp(String database) throws SQLException {
    List<DatabaseCopy> copy = new ArrayList<>();
    administer(database, frame -> copy.add(new DatabaseCopy(frame, frame.database())));
    return () -> administer("master", copy.get(0)::restore);
  }

  private void administer(String database, Consumer<Frame> work) throws SQLException {
    Session session = new Session(server, database);
    try {
      for (Result result : session.request(frame -> frame.change(() -> work.accept(frame)))) {
        if (result instanceof Result.Failure failure) {
          throw failure.error();
        }
      }
    } finally {
      session.close();
    }
  }

  /** Ends all sessions, and says whether the server was still running. */
  boolean stop() {
    boolean running = SandboxDriver.withdraw(url);
    server.endSessions();
    return running;
  }

  @Override
  public void close() {
    if (stop()) {
      server.dropStorage();
    }
    onClose.accept(this);
  }
}
