package dev.starsmith.runner;

import dev.starsmith.runner.TableResult.Change;
import dev.starsmith.runner.TableResult.Counts;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every statement that the runner itself sends to the control schema. */
record ControlTables(Plan plan) {

  private static final int MAX_MESSAGE_LENGTH = 2000;

  record Manifest(long id, String warehouse, String modelHash, String scriptsHash) {}

  /** A run that holds the lock. */
  record Ticket(long runId, LocalDateTime clock) {}

  record LogRow(long id, boolean isLoad, String status, Counts counts, @Nullable String checks) {}

  /** An unfinished backfill. The last three are set together, for a remote source. */
  record PendingBackfill(
      String table,
      long fromManifestId,
      String script,
      @Nullable String system,
      @Nullable String prepare,
      @Nullable String extract) {}

  /** The current manifest, or none in a warehouse that was never deployed. */
  Optional<Manifest> manifest(Session session) throws SQLException, RunException {
    String table = object("Manifest");
    if (session.query("SELECT OBJECT_ID(" + Literals.of(table) + ");").get(0).isNull(0)) {
      return Optional.empty();
    }
    // Only this column is sure to exist in the layout of a later release.
    long format = session.query("SELECT MAX(FormatVersion) FROM " + table + ";").get(0).number(0);
    if (format > Plan.FORMAT_VERSION) {
      throw new RunException(
          "The warehouse was deployed in format version %s, and this release of Starsmith knows"
                  .formatted(format)
              + " versions up to %s. Use a newer release.".formatted(Plan.FORMAT_VERSION));
    }
    return session
        .query(
            "SELECT TOP (1) ManifestId, Warehouse, ModelHash, ScriptsHash FROM %s ORDER BY ManifestId DESC;"
                .formatted(table))
        .stream()
        .findFirst()
        .map(
            row ->
                new Manifest(
                    row.number(0), row.text(1), row.text(2), row.isNull(3) ? "" : row.text(3)));
  }

  List<Past> history(Session session, long manifestId) throws SQLException, RunException {
    String count = "SELECT COUNT(*) FROM %s WHERE ManifestId = %s;";
    if (session.query(count.formatted(object("Manifest"), manifestId)).get(0).number(0) == 0) {
      throw new RunException(object("Manifest") + " has lost its row " + manifestId + ".");
    }
    return Past.read(session, plan.controlSchema(), manifestId);
  }

  Ticket beginRun(Session session, @Nullable LocalDateTime at, int waitSeconds)
      throws SQLException {
    String sql =
        """
        DECLARE @At datetime2 = %s, @RunId bigint;
        EXEC %s @ModelHash = %s, @At = @At OUTPUT, @RunId = @RunId OUTPUT, @WaitSeconds = %s;
        SELECT @RunId, @At;
        """
            .formatted(
                Literals.of(at), object("BeginRun"), Literals.of(plan.modelHash()), waitSeconds);
    Row row = session.query(sql).get(0);
    return new Ticket(row.number(0), (LocalDateTime) row.value(1));
  }

  /** Refuses the options that only the warehouse can judge, before any table has loaded. */
  void requireOptions(Session session, RunOptions options, List<Load> loads) throws SQLException {
    if (options.accepted() != null) {
      session.execute(
          "EXEC %s %s;".formatted(object("RequireChecks"), Literals.of(options.accepted())));
    }
    if (options.range != null) {
      session.execute(
          "EXEC %s %s, %s;"
              .formatted(
                  object("ReadRange"),
                  Literals.of(loads.get(0).table()),
                  Literals.of(options.range)));
    }
    if (!options.rebuild.isEmpty()) {
      session.execute("EXEC " + object("RequireRecovery") + " N'rebuild';");
    }
  }

  /** What a rebuild would do, to each table that it touches. */
  List<String> stakes(Session session, Load load) throws SQLException {
    return session
        .query("EXEC %s %s, @DryRun = 1;".formatted(object("Rebuild"), Literals.of(load.table())))
        .stream()
        .map(row -> "%s: %s rows %s".formatted(row.text(0), row.number(1), row.text(2)))
        .toList();
  }

  List<Change> sample(Session session, Load load, Ticket ticket) throws SQLException {
    return session
        .query(
            "EXEC %s %s, %s;"
                .formatted(object("ShowChanges"), ticket.runId(), Literals.of(load.table())))
        .stream()
        .map(
            row ->
                new Change(
                    row.text(1),
                    row.text(2),
                    row.text(3),
                    row.isNull(4) ? null : row.text(4),
                    row.isNull(5) ? null : row.text(5)))
        .toList();
  }

  boolean failedCheck(Session session, LogRow load) throws SQLException {
    return !session
        .query(
            "SELECT 1 FROM %s WHERE LoadId = %s AND Outcome = 'failed';"
                .formatted(object("CheckResult"), load.id()))
        .isEmpty();
  }

  void endRun(Session session) throws SQLException {
    session.execute("EXEC " + object("EndRun") + ";");
  }

  void load(Session session, Load load, Ticket ticket, RunOptions options, boolean rebuilds)
      throws SQLException {
    // The table's own procedure may no longer compile against a source that has changed. The
    // envelope checks the source first, and says what to do.
    String callee =
        "%s @TableName = %s, @Accept = %s, @Range = %s,"
            .formatted(
                object("RunLoad"),
                Literals.of(load.table()),
                Literals.of(options.accepted()),
                Literals.of(options.range));
    session.execute(
        "EXEC %s @At = %s, @Resync = %s, @AllowMassDelete = %s, @RunId = %s, @Rebuild = %s;"
            .formatted(
                callee,
                Literals.of(ticket.clock()),
                Literals.of(options.resync),
                Literals.of(options.allowMassDelete),
                ticket.runId(),
                Literals.of(rebuilds)));
  }

  /**
   * Whether a table of the warehouse has been dropped. Only a procedure may be able to see them.
   */
  boolean lacksTable(Session session) throws SQLException {
    try {
      session.execute("EXEC " + object("RequireAllTables") + ";");
      return false;
    } catch (SQLException e) {
      if (!session.recover()) {
        throw e;
      }
      return true;
    }
  }

  /** The newest log row of a table in a run. */
  Optional<LogRow> lastLogRow(Session session, Load load, Ticket ticket) throws SQLException {
    String sql =
        """
        SELECT TOP (1) LoadId, Kind, Status,
            RowsInserted, RowsUpdated, RowsVersioned, RowsDeleted, RowsRejected, Checks
        FROM %s WHERE RunId = %s AND TableName = %s ORDER BY LoadId DESC;
        """
            .formatted(object("LoadLog"), ticket.runId(), Literals.of(load.table()));
    return session.query(sql).stream().findFirst().map(ControlTables::logRow);
  }

  void recordFailure(Session session, Load load, Ticket ticket, String message)
      throws SQLException {
    session.execute(
        """
        DECLARE @Message nvarchar(max) = %s;
        EXEC %s @RunId = %s, @TableName = %s, @At = %s, @Message = @Message;
        """
            .formatted(
                Literals.of(message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH))),
                object("RecordFailure"),
                ticket.runId(),
                Literals.of(load.table()),
                Literals.of(ticket.clock())));
  }

  List<PendingBackfill> pendingBackfills(Session session) throws SQLException {
    String sql =
        """
        SELECT TableName, FromManifestId, Script, SystemName, PrepareScript, ExtractScript
        FROM %s WHERE Status IN ('pending', 'filling') ORDER BY BackfillId;
        """
            .formatted(object("Backfill"));
    return session.query(sql).stream()
        .map(
            row ->
                new PendingBackfill(
                    row.text(0),
                    row.number(1),
                    row.text(2),
                    (String) row.values().get(3),
                    (String) row.values().get(4),
                    (String) row.values().get(5)))
        .toList();
  }

  private static LogRow logRow(Row row) {
    return new LogRow(
        row.number(0),
        row.text(1).equals("load"),
        row.text(2),
        new Counts(row.number(3), row.number(4), row.number(5), row.number(6), row.number(7)),
        row.isNull(8) ? null : row.text(8));
  }

  private String object(String name) {
    return plan.controlSchema() + "." + Literals.name(name);
  }
}
