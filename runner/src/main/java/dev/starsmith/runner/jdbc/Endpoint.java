package dev.starsmith.runner.jdbc;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database and the login for it. Neither appears in any text that this class produces. */
public final class Endpoint {

  /** The driver logs host names and parts of URLs to standard error. */
  private static final Logger DRIVER_LOG = Logger.getLogger("com.microsoft.sqlserver.jdbc");

  static {
    if (DRIVER_LOG.getLevel() == null) {
      DRIVER_LOG.setLevel(Level.OFF);
    }
  }

  /**
   * The sandbox, or a host with its instance and port. No other URL reaches a driver, which would
   * quote what it cannot read, or look up a login as if it were a host.
   */
  private static final Pattern WELL_FORMED =
      Pattern.compile(
          "(?s)jdbc:starsmith-sandbox:.*|jdbc:sqlserver://[^;:/?&@=]*(:\\s*\\d{1,5}\\s*)?(;.*)?");

  private final String label;
  private final String url;
  private final @Nullable String user;
  private final @Nullable String password;

  /** The label, such as "the warehouse", stands for the endpoint in messages. */
  public Endpoint(String label, String url, @Nullable String user, @Nullable String password) {
    this.label = label;
    this.url = url;
    this.user = user;
    this.password = password;
  }

  /** A remote source, from {@code STARSMITH_<SYSTEM>_URL}, {@code _USER} and {@code _PASSWORD}. */
  public static Endpoint ofSystem(String system, Map<String, String> environment)
      throws SQLException {
    String prefix = "STARSMITH_" + system.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    String url = environment.getOrDefault(prefix + "_URL", "");
    if (url.isBlank()) {
      throw new SQLException("Set " + prefix + "_URL to the JDBC URL of system " + system + ".");
    }
    return new Endpoint(
        "system " + system,
        url,
        environment.get(prefix + "_USER"),
        environment.get(prefix + "_PASSWORD"));
  }

  /** Another database on the same server. The last setting of a property in a URL wins. */
  public Endpoint database(String name) {
    String value = name.matches("\\w+") ? name : "{" + name.replace("}", "}}") + "}";
    String separator = url.endsWith(";") ? "" : ";";
    return new Endpoint(label, url + separator + "databaseName=" + value, user, password);
  }

  /** The variables that lead another process here, each starting with the prefix. */
  public Map<String, String> environment(String prefix) {
    return Map.of(
        prefix + "_URL", url,
        prefix + "_USER", user == null ? "" : user,
        prefix + "_PASSWORD", password == null ? "" : password);
  }

  /** Connects, or fails with one sentence that says what to check. */
  public Session open() throws SQLException {
    if (!WELL_FORMED.matcher(url).matches()) {
      throw new SQLException(LoginErrors.malformed(label), "08001");
    }
    Properties properties = new Properties();
    if (user != null && !user.isEmpty()) {
      properties.setProperty("user", user);
    }
    if (password != null && !password.isEmpty()) {
      properties.setProperty("password", password);
    }
    // A silent reconnect would come back without the run's lock and temporary tables.
    properties.setProperty("connectRetryCount", "0");
    // Babelfish takes bulk values as they come, so each must travel in its column's own type.
    properties.setProperty("sendTemporalDataTypesAsStringForBulkCopy", "false");
    if (!url.toLowerCase(Locale.ROOT).contains("applicationname")) {
      properties.setProperty("applicationName", "Starsmith");
    }
    try {
      return Session.of(this, DriverManager.getConnection(url, properties));
    } catch (SQLException e) {
      throw new SQLException(
          LoginErrors.explain(label, e, new Secrets(url, user, password)),
          e.getSQLState(),
          e.getErrorCode());
    } catch (RuntimeException e) {
      // Its message, and those of its causes, may quote the URL.
      throw new SQLException(
          "The driver refused a setting in the URL of %s (%s)."
              .formatted(label, e.getClass().getSimpleName()),
          "08001");
    }
  }

  @Override
  public String toString() {
    return label;
  }
}
