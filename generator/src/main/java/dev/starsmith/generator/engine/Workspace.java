package dev.starsmith.generator.engine;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.lock.LockText;
import dev.starsmith.generator.lock.Locker;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.runner.Reporter;
import dev.starsmith.runner.Run;
import dev.starsmith.runner.RunOptions;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.Servers;
import dev.starsmith.runner.jdbc.Batch;
import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Session;
import dev.starsmith.sandbox.SandboxServer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A throw-away database, and the others that its scripts create. Closing drops only those. */
public final class Workspace implements AutoCloseable {

  private static final String DRIVER_OPTIONS =
      """
      SET QUOTED_IDENTIFIER ON;
      SET ANSI_NULLS ON;
      SET ANSI_PADDING ON;
      SET ANSI_WARNINGS ON;
      SET CONCAT_NULL_YIELDS_NULL ON;
      SET ARITHABORT ON;
      """;
  private static final Pattern CREATE_DATABASE =
      Pattern.compile(
          "(?iU)\\bCREATE\\s+DATABASE\\s*(?:\\[((?:[^\\]]|\\]\\])++)\\]|\"([^\"]+)\"|([\\w@$#]+))");
  private static final Pattern USE = Pattern.compile("(?i)\\bUSE\\b");
  private static final int DATABASE_EXISTS = 1801;
  private static final int DROP_ATTEMPTS = 20;

  private final Engine.Kind kind;
  private final Endpoint server;
  private final @Nullable SandboxServer sandbox;
  private final String name;
  private final Set<String> created = new LinkedHashSet<>();
  private final List<Session> sessions = new ArrayList<>();
  private @Nullable Session main;

  private Workspace(Engine.Kind kind, Endpoint server, @Nullable SandboxServer sandbox) {
    this.kind = kind;
    this.server = server;
    this.sandbox = sandbox;
    name = "starsmith_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
  }

  public static Workspace create(
      Engine.Kind kind, Endpoint server, String options, @Nullable SandboxServer sandbox)
      throws SQLException {
    Workspace workspace = new Workspace(kind, server, sandbox);
    try (Session master = server.open()) {
      master.execute("CREATE DATABASE " + workspace.name + options + ";");
      workspace.created.add(workspace.name);
      workspace.session().execute("CREATE SCHEMA src;");
      return workspace;
    } catch (SQLException e) {
      try (workspace) {
        throw e;
      }
    }
  }

  public Engine.Kind kind() {
    return kind;
  }

  /** The database's name. */
  public String name() {
    return name;
  }

  public Endpoint endpoint() {
    return server.database(name);
  }

  /** The controls of the logical server, if this is the sandbox. */
  public Optional<SandboxServer> sandbox() {
    return Optional.ofNullable(sandbox);
  }

  /** The session in which {@link #script} runs. */
  public Session session() throws SQLException {
    if (main == null) {
      main = open(name);
    }
    return main;
  }

  /** A further session, with the options that a driver sets. It ends with the workspace. */
  public Session open(String database) throws SQLException {
    Session session = server.database(database).open();
    sessions.add(session);
    session.execute(DRIVER_OPTIONS);
    return session;
  }

  /** Runs a script, and returns to this database if the script has left it. */
  public void script(String path, String sql) throws SQLException {
    script(path, 1, sql, Session.DISCARD);
  }

  public void script(String path, int firstLine, String sql, Session.Results results)
      throws SQLException {
    boolean moved = false;
    try {
      for (Batch part : Batch.split(sql)) {
        Batch batch = new Batch(part.text(), firstLine + part.line() - 1, part.repeat());
        String code = batch.code();
        moved |= USE.matcher(code).find();
        runAndTrack(path, batch, missingDatabases(code), results);
      }
    } finally {
      if (moved) {
        session().execute("USE " + name + ";");
      }
    }
  }

  /** Each remote system is this database, unless {@code systems} names another for it. */
  public Servers servers(Map<String, String> systems) {
    return new Servers(
        endpoint(),
        system -> server.database(systems.getOrDefault(system.toLowerCase(Locale.ROOT), name)),
        Engine::locate);
  }

  /**
   * A model, locked to the sources as they are now. One that cannot be described stays unlocked.
   *
   * @param systems as {@link #servers} takes them
   */
  public ModelInput locked(ModelInput input, Map<String, String> systems) throws SQLException {
    Model model = Compiler.check(input, new Diagnostics());
    Lock lock =
        Locker.lock(
            model, input.templates(), servers(systems), (table, needsDeployment, cause) -> {});
    return input.withLock(LockText.of(lock));
  }

  /** One silent run, with the options of {@code starsmith run}. */
  public RunResult run(Compilation compilation, String... options) {
    return new Run(
            compilation.plan(),
            new CompiledScripts(compilation),
            servers(Map.of()),
            RunOptions.parse(options),
            Reporter.SILENT)
        .execute();
  }

  /** This database and those that its scripts have created. */
  public List<String> databases() {
    return List.copyOf(created);
  }

  @Override
  public void close() throws SQLException {
    sessions.forEach(Session::close);
    if (sandbox != null) {
      sandbox.close();
      return;
    }
    try (Session master = server.open()) {
      for (String database : created) {
        drop(master, database);
      }
    }
  }

  private List<String> missingDatabases(String code) throws SQLException {
    List<String> missing = new ArrayList<>();
    for (Matcher found = CREATE_DATABASE.matcher(code); found.find(); ) {
      String database =
          found.group(1) != null
              ? found.group(1).replace("]]", "]")
              : found.group(found.group(2) != null ? 2 : 3);
      if (!exists(session(), database)) {
        missing.add(database);
      }
    }
    return missing;
  }

  private void runAndTrack(String path, Batch batch, List<String> missing, Session.Results results)
      throws SQLException {
    try {
      session().runBatch(path, batch, results);
    } catch (SQLException e) {
      // Someone else may have taken the name since it was found missing.
      if (e.getErrorCode() != DATABASE_EXISTS) {
        track(missing);
      }
      throw e;
    }
    track(missing);
  }

  private void track(List<String> wereMissing) throws SQLException {
    for (String database : wereMissing) {
      if (exists(session(), database)) {
        created.add(database);
      }
    }
  }

  /** A server takes a moment to end the sessions of closed connections. */
  private void drop(Session master, String database) throws SQLException {
    String quoted = Literals.name(database);
    for (int attempt = 1; exists(master, database); attempt++) {
      try {
        if (kind == Engine.Kind.SQL_SERVER && attempt == 2) {
          master.execute("ALTER DATABASE " + quoted + " SET SINGLE_USER WITH ROLLBACK IMMEDIATE;");
        }
        master.execute("DROP DATABASE " + quoted + ";");
      } catch (SQLException e) {
        if (attempt >= DROP_ATTEMPTS) {
          throw new SQLException("Cannot drop database " + database + ": " + e.getMessage(), e);
        }
        Pause.millis(50 * attempt);
      }
    }
  }

  private static boolean exists(Session session, String database) throws SQLException {
    return !session.query("SELECT DB_ID(" + Literals.of(database) + ");").get(0).isNull(0);
  }
}
