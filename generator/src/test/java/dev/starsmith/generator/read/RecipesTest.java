package dev.starsmith.generator.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.scenario.AuditCheck;
import dev.starsmith.generator.scenario.Outcome;
import dev.starsmith.generator.scenario.Scenario;
import dev.starsmith.generator.scenario.ScenarioFiles;
import dev.starsmith.generator.scenario.Suite;
import dev.starsmith.generator.scenario.TestDatabases;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each recipe of the manual. */
class RecipesTest {
  @TempDir Path folder;

  static List<String> recipes() {
    return Pattern.compile("(?ms)^```yaml\\n(.*?)^```")
        .matcher(Models.text(Path.of("../docs/recipes.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  @ParameterizedTest(name = "recipe {index}")
  @MethodSource("recipes")
  void passes(String recipe) throws Exception {
    Diagnostics diagnostics = new Diagnostics();
    List<Scenario> scenarios =
        ScenarioFiles.read(Files.writeString(folder.resolve("recipe.yaml"), recipe), diagnostics);
    assertThat(scenarios).as(diagnostics.toString()).hasSize(1);
    Outcome outcome =
        new Suite(TestDatabases.engine(), TestDatabases.sets(), null, List.of(new AuditCheck()))
            .run(scenarios.get(0));
    assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Outcome.Status.PASSED);
  }
}
