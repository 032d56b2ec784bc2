package dev.starsmith.generator.scenario;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.runner.jdbc.Table;
import java.sql.SQLException;

/** Fails a scenario that leaves rows which the warehouse's own audit objects to. */
public final class AuditCheck implements ScenarioCheck {

  @Override
  public void verify(Compilation deployed, Workspace workspace)
      throws SQLException, ScenarioFailure {
    String call = "EXEC " + deployed.warehouse().settings().control() + ".[Audit];";
    Table failed = workspace.session().tables(call).get(0);
    if (!failed.rows().isEmpty()) {
      throw new ScenarioFailure(
          "the steps passed, but the audit after them did not:\n"
              + String.join("\n", failed.lines())
              + "\nA scenario that edits warehouse tables itself can say `audit: false`.");
    }
  }
}
