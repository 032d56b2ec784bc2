package dev.starsmith.generator.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Compiles the scenarios' models for Babelfish, into a folder that {@code .ci/run} then parses. */
class BabelfishSqlTest {

  private static final Path FOLDER = Path.of("target", "babelfish-sql");

  @Test
  void noScenarioCompilesToWhatBabelfishGetsWrong() {
    List<Scenario> scenarios = ScenarioFiles.read(Path.of("..", "scenarios"), new Diagnostics());
    int compiled = 0;
    for (int i = 0; i < scenarios.size(); i++) {
      Scenario scenario = scenarios.get(i);
      SqlEmitter emitter = new SqlEmitter(FOLDER, i + 1, scenario);
      for (Step step : scenario.steps()) {
        Optional<Map<String, String>> files =
            step instanceof Step.Model model ? compile(model.input()) : Optional.empty();
        if (files.isPresent()) {
          compiled++;
          emitter.accept(files.get());
          assertThat(files.get().get("deploy.sql"))
              .as("%s", scenario.file())
              .doesNotContain("CREATE OR ALTER", "MERGE INTO", "DATA_COMPRESSION")
              .doesNotContainPattern("(?<!sys\\.)sp_(get|release)applock @");
        }
      }
    }
    assertThat(compiled).isGreaterThan(scenarios.size() / 2);
  }

  /** Nothing for a model that is refused, as one with a feed that Babelfish lacks is. */
  private static Optional<Map<String, String>> compile(ModelInput model) {
    try {
      return Optional.of(Compiler.compile(model.with(List.of("target=babelfish"))).files());
    } catch (ModelException e) {
      return Optional.empty();
    }
  }
}
