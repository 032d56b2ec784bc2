package dev.starsmith.runner;

import dev.starsmith.runner.ControlTables.Manifest;
import dev.starsmith.runner.jdbc.Cancellation;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Brings the warehouse's objects up to the plan, and sends no DDL if they already are.
 *
 * @param done receives the path of each script that ran, or that a dry run would run
 */
record Deployer(Job job, Session session, SqlFile deploy, List<String> done) {

  /** Returns whether the warehouse had control tables to begin with. */
  boolean bringUpToDate() throws SQLException, RunException {
    bindEnvironment();
    Optional<Manifest> found = job.control().manifest(session);
    boolean existed = found.isPresent();
    if (existed && job.options().preview) {
      requireUpToDate(found.get());
      return true;
    }
    if (existed && !found.get().modelHash().equals(job.plan().modelHash())) {
      migrate(found.get());
      found = job.control().manifest(session);
    } else if (!job.options().restate.isEmpty()) {
      job.reporter().note("--restate does nothing: there is no migration to run.");
    }
    if (found.isEmpty()
        || !found.get().scriptsHash().equals(job.plan().scriptsHash())
        || mustCreateTable()) {
      run(deploy);
    }
    return existed;
  }

  /** A script commits, so it cannot be part of a preview. */
  private void requireUpToDate(Manifest found) throws RunException {
    if (!found.modelHash().equals(job.plan().modelHash())
        || !found.scriptsHash().equals(job.plan().scriptsHash())) {
      throw new RunException(
          "The warehouse must be upgraded before a preview, which changes nothing. --dry-run names the script to run.");
    }
  }

  private boolean mustCreateTable() throws SQLException {
    boolean mends = job.options().resync || !job.options().rebuild.isEmpty();
    return mends && job.control().lacksTable(session);
  }

  /** An environment's script writes nothing where the warehouse is bound as it says. */
  private void bindEnvironment() throws SQLException, RunException {
    String name = job.options().environment;
    String path =
        "environments/" + (name == null ? "default" : name.toLowerCase(Locale.ROOT)) + ".sql";
    Optional<String> text =
        name == null || name.matches("[\\w-]+") ? job.scripts().find(path) : Optional.empty();
    if (text.isEmpty() && name != null) {
      throw new RunException("The model has no environment " + name + ".");
    } else if (text.isPresent() && !job.options().dryRun) {
      session.runScript(path, text.get());
    }
  }

  private void migrate(Manifest from) throws SQLException, RunException {
    String folder = Plan.migrationFolder(from.modelHash(), job.plan().modelHash());
    String upgrade = folder + "/upgrade.sql";
    if (!job.options().migrate) {
      String other =
          from.warehouse().equalsIgnoreCase(job.plan().warehouse())
              ? "another version of the model"
              : "the model of warehouse " + from.warehouse();
      throw new RunException(
          "The warehouse was deployed from %s. Review %s (--migrate --dry-run shows its summary),"
                  .formatted(other, upgrade)
              + " then run again with --migrate.");
    }
    Map<String, String> files =
        job.scripts()
            .migration(folder, job.control().history(session, from.id()), job.options().restate);
    run(SqlFile.in(files, upgrade));
    String summary = files.get(folder + "/SUMMARY.md");
    if (job.options().dryRun && summary != null) {
      job.reporter().note("\n" + summary.strip() + "\n");
    }
  }

  private void run(SqlFile file) throws SQLException {
    if (job.options().dryRun) {
      job.reporter().note("Would run " + file.path());
    } else {
      job.reporter().note("Running " + file.path());
      Cancellation stop = job.cancellation().withTimeout(job.options().timeout);
      job.watch(session, file.path(), stop).runScript(file.path(), file.text());
    }
    done.add(file.path());
  }
}
