package dev.starsmith.sandbox.storage;

import static java.util.Objects.requireNonNull;

import dev.starsmith.sandbox.types.CodePage;
import dev.starsmith.sandbox.types.Wire;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Collectors;

/** A private PostgreSQL process, with a pool of connections to it. */
public final class Cluster implements AutoCloseable {
  private static final int MOST_IDLE = 8;
  private static final String SETTINGS =
      """
      listen_addresses=127.0.0.1 unix_socket_directories= fsync=off synchronous_commit=off
      full_page_writes=off wal_level=minimal max_wal_senders=0 max_wal_size=4GB max_connections=100
      max_locks_per_transaction=1024 shared_buffers=256MB temp_buffers=512MB work_mem=128MB
      maintenance_work_mem=256MB jit=off max_parallel_workers_per_gather=0 io_method=sync
      max_parallel_maintenance_workers=0 random_page_cost=1.1 default_statistics_target=10
      deadlock_timeout=200ms intervalstyle=iso_8601 log_min_messages=fatal client_min_messages=warning
      from_collapse_limit=10 join_collapse_limit=10""";

  private final EmbeddedPostgres postgres;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

  public Cluster() {
    EmbeddedPostgres.Builder builder =
        EmbeddedPostgres.builder()
            .setPgBinaryResolver(
                Binaries.of(System.getProperty("os.name"), System.getProperty("os.arch")))
            .setLocaleConfig("locale", "C")
            .setPGStartupWait(Duration.ofMinutes(2));
    for (String setting : SETTINGS.split("\\s+")) {
      builder.setServerConfig(
          setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
    }
    try (InputStream prelude = requireNonNull(Cluster.class.getResourceAsStream("prelude.sql"))) {
      String sql = new String(prelude.readAllBytes(), StandardCharsets.UTF_8);
      postgres = builder.start();
      execute(
          sql.replace(":lacking", quoted(CodePage.NEAREST.keySet()))
              .replace(":nearest", quoted(CodePage.NEAREST.values())));
    } catch (IOException e) {
      throw new UncheckedIOException("The sandbox could not start PostgreSQL.", e);
    }
  }

  private static String quoted(Collection<Character> characters) {
    return Wire.quote(characters.stream().map(String::valueOf).collect(Collectors.joining()));
  }

  /** Runs statements outside of any session. */
  public void execute(String sql) {
    try {
      Connection connection = take();
      try (Statement statement = connection.createStatement()) {
        statement.setEscapeProcessing(false);
        statement.execute(sql);
      } finally {
        give(connection);
      }
    } catch (SQLException e) {
      throw new IllegalStateException("The sandbox's PostgreSQL failed: " + e.getMessage(), e);
    }
  }

  Connection take() throws SQLException {
    Connection connection = idle.pollFirst();
    return connection != null
        ? connection
        : DriverManager.getConnection(
            "jdbc:postgresql://127.0.0.1:"
                + postgres.getPort()
                + "/postgres?user=postgres&preferQueryMode=simple&sslmode=disable&gssEncMode=disable");
  }

  void give(Connection connection) throws SQLException {
    if (idle.size() < MOST_IDLE && !connection.isClosed()) {
      idle.addFirst(connection);
    } else {
      connection.close();
    }
  }

  @Override
  public void close() {
    try (postgres) {
      for (Connection connection : idle) {
        connection.close();
      }
    } catch (IOException | SQLException e) {
      throw new IllegalStateException("The sandbox could not stop PostgreSQL.", e);
    }
  }
}
