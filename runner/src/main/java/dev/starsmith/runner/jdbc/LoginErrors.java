package dev.starsmith.runner.jdbc;

import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.Locale;

/** Explains in one sentence why a connection could not be opened. */
final class LoginErrors {

  private static final int LOGIN_FAILED = 18456;
  private static final int NO_DATABASE = 4060;
  private static final int UNKNOWN_DATABASE = 911;

  private LoginErrors() {}

  static String malformed(String label) {
    return "The URL of "
        + label
        + " is not of the form jdbc:sqlserver://HOST:1433;databaseName=NAME."
        + " Each setting follows a semicolon.";
  }

  static String explain(String label, SQLException error, Secrets secrets) {
    String message = String.valueOf(error.getMessage());
    String lower = message.toLowerCase(Locale.ROOT);
    int code = error.getErrorCode();
    if (lower.startsWith("no suitable driver")) {
      return malformed(label);
    } else if (ServerErrors.cause(error, CertificateException.class).isPresent()) {
      return "The certificate of "
          + label
          + " is not trusted: add its issuer to Java's trust store and connect by the name on it,"
          + " or, for a test server, add ;trustServerCertificate=true to the URL.";
    } else if (code == NO_DATABASE
        || code == UNKNOWN_DATABASE
        || lower.matches("(?s)database .* does not exist.*")) {
      return "The database of "
          + label
          + " does not exist or is closed to this login: check databaseName in the URL.";
    } else if (code == LOGIN_FAILED || lower.startsWith("login failed")) {
      return "The login to " + label + " was refused: check the user and the password.";
    } else if (lower.contains("tcp/ip connection") || lower.contains("named instance")) {
      return "The server of "
          + label
          + " cannot be reached: check the host and the port in the URL, and any firewall.";
    }
    return "Cannot connect to "
        + label
        + ": "
        + secrets.hide(message.replaceAll("\\s*ClientConnectionId:\\S+", ""));
  }
}
