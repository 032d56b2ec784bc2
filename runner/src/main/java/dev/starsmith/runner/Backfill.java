package dev.starsmith.runner;

import dev.starsmith.runner.ControlTables.PendingBackfill;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The verified scripts of a backfill that has still to finish. */
record Backfill(String table, SqlFile script, @Nullable RemoteCopy copy) {

  /** Those that the warehouse lists for some tables, oldest first. */
  static List<Backfill> pending(Job job, Session session, Set<String> tables)
      throws SQLException, RunException {
    Map<String, Map<String, String>> migrations = new HashMap<>();
    List<Backfill> backfills = new ArrayList<>();
    for (PendingBackfill row : job.control().pendingBackfills(session)) {
      if (!tables.contains(row.table())) {
        continue;
      }
      String folder = row.script().replaceFirst("^([^/]*/[^/]*)/.*", "$1");
      Map<String, String> files = migrations.get(folder);
      if (files == null) {
        files =
            job.scripts()
                .migration(folder, job.control().history(session, row.fromManifestId()), List.of());
        migrations.put(folder, files);
      }
      RemoteCopy copy =
          row.system() == null
              ? null
              : new RemoteCopy(
                  row.system(),
                  SqlFile.in(files, String.valueOf(row.prepare())),
                  SqlFile.in(files, String.valueOf(row.extract())));
      backfills.add(new Backfill(row.table(), SqlFile.in(files, row.script()), copy));
    }
    return backfills;
  }

  void run(Job job, Session session, LocalDateTime clock) throws SQLException {
    job.reporter().progress(table, "running " + script.path());
    RemoteCopy.Use fill = () -> session.runScript(script.path(), script.text());
    if (copy == null) {
      fill.run();
    } else {
      copy.around(job, session, table, clock, false, fill);
    }
  }
}
