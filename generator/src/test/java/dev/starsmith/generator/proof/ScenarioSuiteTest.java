package dev.starsmith.generator.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.scenario.AuditCheck;
import dev.starsmith.generator.scenario.Outcome;
import dev.starsmith.generator.scenario.Scenario;
import dev.starsmith.generator.scenario.ScenarioFiles;
import dev.starsmith.generator.scenario.Suite;
import dev.starsmith.generator.scenario.TestDatabases;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every scenario of the repository, in each DML style that the engine has. */
class ScenarioSuiteTest {
  /** Where the generated SQL goes, for the grammar check. */
  private static final Path SQL = Path.of("target/scenario-sql");

  @TestFactory
  List<DynamicTest> everyScenarioPasses() throws SQLException {
    Diagnostics diagnostics = new Diagnostics();
    List<Scenario> scenarios = new ArrayList<>();
    for (String folder : List.of("scenarios", "model")) {
      scenarios.addAll(ScenarioFiles.read(Path.of("..", folder), diagnostics));
    }
    assertThat(diagnostics.hasErrors()).as(diagnostics.toString()).isFalse();
    assertThat(scenarios).isNotEmpty();

    List<String> styles =
        TestDatabases.sets().isEmpty()
            ? List.of("dml=merge", "dml=separate")
            : TestDatabases.sets();
    List<DynamicTest> tests = new ArrayList<>();
    for (String style : styles) {
      Suite suite =
          new Suite(TestDatabases.engine(), List.of(style), SQL, List.of(new AuditCheck()));
      for (Scenario scenario : scenarios) {
        String name = scenario.file() + " with " + style;
        int number = tests.size() + 1;
        tests.add(DynamicTest.dynamicTest(name, () -> judge(name, suite.run(scenario, number))));
      }
    }
    return tests;
  }

  private static void judge(String name, Outcome outcome) {
    if (outcome.status() == Outcome.Status.SKIPPED) {
      System.out.println("SKIPPED " + name + ": " + outcome.reason());
      Assumptions.abort(outcome.reason());
    }
    assertThat(outcome.status())
        .as(name + "\n" + outcome.reason())
        .isEqualTo(Outcome.Status.PASSED);
  }
}
