package dev.starsmith.generator.scenario;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.engine.Workspace;
import java.sql.SQLException;

/** A further check on the warehouse of each scenario whose steps have all passed. */
@FunctionalInterface
public interface ScenarioCheck {

  /** Fails the scenario by throwing. The compilation is the one that was last deployed. */
  void verify(Compilation deployed, Workspace workspace) throws SQLException, ScenarioFailure;
}
