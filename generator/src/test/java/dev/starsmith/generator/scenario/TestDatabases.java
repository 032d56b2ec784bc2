package dev.starsmith.generator.scenario;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.testcontainers.mssqlserver.MSSQLServerContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * Fresh databases for tests: on the server of {@code STARSMITH_TEST_URL}, else in a container of
 * the image {@code STARSMITH_TEST_IMAGE}, else in one sandbox that all tests share.
 */
public final class TestDatabases {

  private static final String URL = System.getenv().getOrDefault("STARSMITH_TEST_URL", "");
  private static final String IMAGE = System.getenv().getOrDefault("STARSMITH_TEST_IMAGE", "");
  private static final String LEVEL = System.getenv().getOrDefault("STARSMITH_TEST_LEVEL", "");

  private static @Nullable Engine chosen;
  private static @Nullable Engine sandbox;

  private TestDatabases() {}

  /** A new database with a schema {@code src}, which is dropped on closing. */
  public static Workspace fresh() throws SQLException {
    return engine().newWorkspace();
  }

  /** The {@code --set} overrides that a model needs on this engine. */
  public static List<String> sets() throws SQLException {
    return engine().kind() == Engine.Kind.BABELFISH ? List.of("target=babelfish") : List.of();
  }

  public static synchronized Engine engine() throws SQLException {
    if (chosen == null) {
      if (!URL.isBlank()) {
        chosen = Engine.at(new Endpoint("the test server", URL, null, null));
      } else {
        chosen = IMAGE.isBlank() ? sandbox() : Engine.at(Container.start());
      }
    }
    return chosen;
  }

  /** The shared sandbox, for tests that need its controls whatever server is named. */
  public static synchronized Engine sandbox() {
    if (sandbox == null) {
      sandbox = Engine.sandbox();
      Runtime.getRuntime().addShutdownHook(new Thread(sandbox::close));
    }
    return sandbox;
  }

  /** Skips a test that needs a server with a wire protocol, and prints that it did. */
  public static void assumeServer(String test) {
    if (URL.isBlank() && IMAGE.isBlank()) {
      String reason = "SKIPPED " + test + ": set STARSMITH_TEST_URL or STARSMITH_TEST_IMAGE";
      System.out.println(reason);
      Assumptions.abort(reason);
    }
  }

  /** A class of its own, so that Testcontainers is loaded only when it is asked for. */
  private static final class Container {

    /** The port opens before Agent is up, and until then enabling CDC fails with error 14258. */
    private static final String AWAIT_AGENT =
        """
        DECLARE @Starting int = 1, @Until datetime2 = DATEADD(minute, 3, SYSUTCDATETIME());
        WHILE @Starting <> 0
        BEGIN
            IF SYSUTCDATETIME() > @Until THROW 50000, N'SQL Server Agent has not started in 3 minutes.', 1;
            WAITFOR DELAY '00:00:01';
            IF EXISTS (SELECT 1 FROM sys.dm_exec_sessions WHERE program_name = N'SQLAgent - Generic Refresher')
                EXEC master.dbo.xp_sqlagent_is_starting @Starting OUTPUT;
        END;
        """;

    static Endpoint start() throws SQLException {
      MSSQLServerContainer server =
          new MSSQLServerContainer(
                  DockerImageName.parse(IMAGE)
                      .asCompatibleSubstituteFor("mcr.microsoft.com/mssql/server"))
              .acceptLicense()
              .withEnv("MSSQL_AGENT_ENABLED", "true");
      server.start();
      String url =
          "jdbc:sqlserver://%s:%s;trustServerCertificate=true"
              .formatted(
                  server.getHost(), server.getMappedPort(MSSQLServerContainer.MS_SQL_SERVER_PORT));
      Endpoint endpoint =
          new Endpoint("the test server", url, server.getUsername(), server.getPassword());
      try (Session session = endpoint.open()) {
        session.execute(AWAIT_AGENT);
        if (!LEVEL.isBlank()) {
          // New databases are copies of this one.
          session.execute(
              "ALTER DATABASE model SET COMPATIBILITY_LEVEL = " + Integer.parseInt(LEVEL) + ";");
        }
      }
      return endpoint;
    }
  }
}
