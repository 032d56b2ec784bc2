package dev.starsmith.generator.engine;

import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Waits for change data capture, and runs its retention, in the databases of a workspace. */
public final class ChangeCapture {

  private static final String MARKER = "StarsmithCaptureMarker";
  private static final int POLL_MILLIS = 250;
  private static final int MOST_SECONDS = 120;

  private final Workspace workspace;

  /** Sessions of its own, since the scenario's may be inside a transaction. */
  private final Map<String, Session> sessions = new HashMap<>();

  private int marks;

  public ChangeCapture(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Returns once everything committed so far has reached the change tables. */
  public void catchUp() throws SQLException {
    for (Session session : capturing()) {
      if (workspace.kind() == Engine.Kind.SANDBOX) {
        session.execute("EXEC sys.sp_cdc_scan;");
      } else {
        awaitMarker(session);
      }
    }
  }

  /** Moves every instance's low-water mark to the newest change in its database. */
  public void cleanUp() throws SQLException {
    catchUp();
    for (Session session : capturing()) {
      List<Row> instances = instances(session);
      byte[] newest = new byte[0];
      for (Row instance : instances) {
        String changes = "cdc." + Literals.name(instance.text(0) + "_CT");
        Row last = session.query("SELECT MAX([__$start_lsn]) FROM " + changes + ";").get(0);
        if (!last.isNull(0) && Arrays.compareUnsigned((byte[]) last.value(0), newest) > 0) {
          newest = (byte[]) last.value(0);
        }
      }
      for (Row instance : instances) {
        if (!instance.isNull(1) && Arrays.compareUnsigned((byte[]) instance.value(1), newest) < 0) {
          session.execute(
              "EXEC sys.sp_cdc_cleanup_change_table @capture_instance = %s, @low_water_mark = %s;"
                  .formatted(Literals.of(instance.text(0)), Literals.of(newest)));
        }
      }
    }
  }

  private List<Session> capturing() throws SQLException {
    List<Session> capturing = new ArrayList<>();
    if (workspace.kind() == Engine.Kind.BABELFISH) {
      return capturing;
    }
    for (String database : workspace.databases()) {
      String enabled =
          "SELECT name FROM sys.databases WHERE is_cdc_enabled = 1 AND name = %s;"
              .formatted(Literals.of(database));
      if (!session(workspace.name()).query(enabled).isEmpty()
          && !instances(session(database)).isEmpty()) {
        capturing.add(session(database));
      }
    }
    return capturing;
  }

  private Session session(String database) throws SQLException {
    Session session = sessions.get(database);
    if (session == null) {
      session = workspace.open(database);
      sessions.put(database, session);
    }
    return session;
  }

  private static List<Row> instances(Session session) throws SQLException {
    return session.query(
        "SELECT capture_instance, start_lsn FROM cdc.change_tables WHERE capture_instance <> N'%s';"
            .formatted(MARKER));
  }

  /** Capture reads the log in order, so a captured marker row proves all that came before it. */
  private void awaitMarker(Session session) throws SQLException {
    session.execute(
        """
        IF OBJECT_ID(N'dbo.%1$s') IS NULL CREATE TABLE dbo.%1$s (Mark int NOT NULL);
        IF OBJECT_ID(N'cdc.%1$s_CT') IS NULL
            EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'%1$s',
                @capture_instance = N'%1$s', @role_name = NULL;
        """
            .formatted(MARKER));
    marks++;
    session.execute("INSERT INTO dbo.%s (Mark) VALUES (%s);".formatted(MARKER, marks));
    String seen = "SELECT Mark FROM cdc.%s_CT WHERE Mark = %s;".formatted(MARKER, marks);
    for (int waited = 0; session.query(seen).isEmpty(); waited += POLL_MILLIS) {
      if (waited >= MOST_SECONDS * 1000) {
        throw new SQLException(
            "Change capture has not caught up in "
                + MOST_SECONDS
                + " s. Is SQL Server Agent running?");
      }
      Pause.millis(POLL_MILLIS);
    }
  }
}
