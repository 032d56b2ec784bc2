package dev.starsmith.generator.engine;

import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.ServerErrors.Place;
import dev.starsmith.runner.jdbc.Session;
import dev.starsmith.sandbox.Sandbox;
import dev.starsmith.sandbox.SandboxServer;
import dev.starsmith.sandbox.SandboxSqlException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;

/** Something that runs T-SQL, on which throw-away databases can be made. */
public final class Engine implements AutoCloseable {

  public enum Kind {
    SANDBOX,
    BABELFISH,
    SQL_SERVER
  }

  private interface Databases {
    Workspace create() throws SQLException;
  }

  private final Kind kind;
  private final Databases databases;
  private final Runnable stop;

  private Engine(Kind kind, Databases databases, Runnable stop) {
    this.kind = kind;
    this.databases = databases;
    this.stop = stop;
  }

  /** Starts a sandbox, in which each workspace has a logical server to itself. */
  public static Engine sandbox() {
    Sandbox sandbox = Sandbox.start();
    return new Engine(
        Kind.SANDBOX,
        () -> {
          SandboxServer server = sandbox.newServer();
          Endpoint master = new Endpoint("the sandbox", server.url(), null, null);
          return Workspace.create(Kind.SANDBOX, master, "", server);
        },
        sandbox::close);
  }

  /** A server on which the login may create databases. */
  public static Engine at(Endpoint server) throws SQLException {
    try (Session session = server.open()) {
      Kind kind = session.isBabelfish() ? Kind.BABELFISH : Kind.SQL_SERVER;
      String collation =
          session
              .query("SELECT CAST(SERVERPROPERTY('Collation') AS nvarchar(128));")
              .get(0)
              .text(0);
      String options =
          collation.matches("(?i).*_CI_AS.*") ? "" : " COLLATE SQL_Latin1_General_CP1_CI_AS";
      return new Engine(kind, () -> Workspace.create(kind, server, options, null), () -> {});
    }
  }

  /** The place of an error, whichever engine raised it. */
  public static Optional<Place> locate(SQLException error) {
    return ServerErrors.cause(error, SandboxSqlException.class)
        .map(e -> new Place(Objects.requireNonNullElse(e.procedure(), ""), e.line()))
        .or(() -> ServerErrors.locate(error));
  }

  public Kind kind() {
    return kind;
  }

  /** A new, empty, case-insensitive database that has a schema {@code src}. */
  public Workspace newWorkspace() throws SQLException {
    return databases.create();
  }

  @Override
  public void close() {
    stop.run();
  }
}
