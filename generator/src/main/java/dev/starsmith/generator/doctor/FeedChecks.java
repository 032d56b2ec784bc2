package dev.starsmith.generator.doctor;

import dev.starsmith.generator.emit.Extract;
import dev.starsmith.generator.emit.SourceSetUp;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.render.FileNames;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.ServerErrors;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** Asks one source system's database for its objects, feeds and indexes. */
final class FeedChecks {
  /** Capture notes a transaction every five minutes, even in a quiet database. */
  private static final int QUIET_MINUTES = 15;

  private final Visit visit;
  private final Host host;
  private final Warehouse warehouse;
  private final List<Extract> extracts;
  private final String script;

  FeedChecks(Visit visit, Host host, Warehouse warehouse, List<Extract> extracts) {
    this.visit = visit;
    this.host = host;
    this.warehouse = warehouse;
    this.extracts = extracts;
    this.script = new FileNames().sourceScript(extracts.get(0).systemName());
  }

  void objects() throws SQLException {
    List<Row> lacking = visit.ask("objects", new SourceSetUp(warehouse, extracts));
    String grant =
        "a DBA run "
            + script
            + ", and add this user to "
            + warehouse.settings().role("source_reader")
            + ".";
    for (Row row : lacking) {
      if (row.isNull(2)) {
        visit.fail(
            row.text(0) + " does not exist, or this user may not see it.",
            "Correct the name, or have " + grant);
      } else {
        visit.fail("This user lacks " + row.text(1) + " on " + row.text(0) + ".", "Have " + grant);
      }
    }
    if (lacking.isEmpty()) {
      visit.ok("This user may read every source.");
    }
  }

  void isolation() {
    if (visit.isBabelfish() || host.readsSnapshots()) {
      visit.ok("Loads read row versions, and block no writer.");
    } else {
      visit.warn(
          "READ_COMMITTED_SNAPSHOT is off, so loads and the source's writers wait for each other.",
          "If its application allows, run ALTER DATABASE "
              + host.quotedName()
              + " SET READ_COMMITTED_SNAPSHOT ON.");
    }
  }

  void feeds(List<Extract> readable) {
    if (!readable.isEmpty()) {
      visit.unlessReported(
          "Each feed is on, and no row filter stops a load.", () -> readable.forEach(this::feed));
    }
    if (!visit.isBabelfish()
        && extracts.stream().anyMatch(each -> each.source().changes() == Source.Changes.CDC)) {
      visit.attempt("SQL Server Agent, which CDC needs", this::agent);
      visit.attempt("the progress of CDC", this::capture);
    }
    List<Extract> seeking =
        readable.stream()
            .filter(
                each ->
                    each.source().changeColumn() != null
                        || each.source().changes() == Source.Changes.TEMPORAL)
            .toList();
    if (!seeking.isEmpty()) {
      visit.unlessReported(
          "An index serves each column that a feed follows.",
          () ->
              seeking.forEach(
                  each -> visit.attempt("the indexes behind " + id(each), () -> indexes(each))));
    }
  }

  private void feed(Extract extract) {
    Source.Changes changes = extract.source().changes();
    if (visit.isBabelfish()
        && Set.of(
                Source.Changes.CDC,
                Source.Changes.CHANGE_TRACKING,
                Source.Changes.TEMPORAL,
                Source.Changes.ROWVERSION)
            .contains(changes)) {
      visit.fail(
          id(extract) + ": Babelfish cannot serve a " + Keywords.of(changes) + " feed.",
          "Use a snapshot, a watermark or a sequence.");
      return;
    }
    visit.attempt(
        "the feed of " + id(extract),
        () -> {
          try {
            visit.ask("feed", extract);
          } catch (SQLException e) {
            if (!ServerErrors.isDeliberate(e)) {
              throw e;
            }
            // A load's own message: the cause, then the cure.
            String[] sentences = ServerErrors.message(e).split("(?<=\\.) (?=[A-Z])", 2);
            visit.fail(
                sentences[0],
                sentences.length > 1
                    ? sentences[1]
                    : "A DBA can run " + script + " on the source.");
          }
        });
  }

  private void agent() throws SQLException {
    if (host.engine() == Host.EXPRESS) {
      visit.fail(
          "The Express edition has neither CDC nor SQL Server Agent.",
          "Use `changes: change_tracking`.");
    } else if (host.isInstalled()) {
      if (visit.ask("agent", warehouse).isEmpty()) {
        visit.fail(
            "SQL Server Agent is not running, so CDC captures nothing and the log grows.",
            "Start it, and have it start with the server.");
      } else {
        visit.ok("SQL Server Agent is running.");
      }
    }
  }

  private void capture() throws SQLException {
    for (Row row : visit.ask("capture", warehouse)) {
      if (row.isNull(0) || row.number(0) > QUIET_MINUTES) {
        visit.warn(
            "CDC has captured nothing "
                + (row.isNull(0) ? "yet." : "for " + row.number(0) + " minutes."),
            "If that lasts, start its job with sys.sp_cdc_start_job, and read sys.dm_cdc_errors.");
      } else {
        visit.ok("CDC is capturing.");
      }
    }
  }

  private void indexes(Extract extract) throws SQLException {
    UserSql followed = extract.source().changeColumn();
    boolean isColumn =
        extract.source().table() != null && (followed == null || followed.asColumn() != null);
    List<Row> rows = isColumn ? visit.ask("indexes", extract) : List.of();
    if (rows.isEmpty() && followed != null) {
      visit.warn(
          id(extract)
              + " follows "
              + followed
              + ", which is not a table's column, so no index was looked for.",
          "See in the source's plan that a range of it is a seek.");
    }
    for (Row row : rows) {
      if (row.number(3) == 0) {
        ObjectName table = ObjectName.of(row.text(0), row.text(1));
        SqlName index = new SqlName("IX_" + row.text(1) + "_" + row.text(2));
        visit.warn(
            "No index of "
                + table.plain()
                + " starts with "
                + row.text(2)
                + ", so each load of "
                + id(extract)
                + " scans it.",
            "CREATE INDEX " + index + " ON " + table + " (" + new SqlName(row.text(2)) + ");");
      }
    }
  }

  private static String id(Extract extract) {
    return extract.target().table().id();
  }
}
