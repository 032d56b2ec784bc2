package dev.starsmith.generator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data flows one way: read, check, plan, render, write. */
class ArchitectureTest {
  private static final String GENERATOR = "dev.starsmith.generator.";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.starsmith");

  @ParameterizedTest
  @CsvSource({
    "sql, ''",
    "model, sql",
    "read, model sql",
    "check, read model sql",
    "plan, model sql",
    "migration, plan model sql",
    "render, migration plan model sql",
    "review, render plan model sql",
    "lock, render plan read model sql",
    "launch, ''",
    "write, ''",
    "importer, check read model sql"
  })
  void aStageUsesOnlyWhatComesBeforeIt(String stage, String allowed) {
    Set<String> packages = new HashSet<>(List.of(allowed.split(" ")));
    packages.add(stage);
    List<String> used =
        CLASSES.stream()
            .filter(each -> each.getPackageName().equals(GENERATOR + stage))
            .flatMap(each -> each.getDirectDependenciesFromSelf().stream())
            .map(dependency -> dependency.getTargetClass().getPackageName() + ".")
            .filter(name -> name.startsWith(GENERATOR))
            .map(name -> name.substring(GENERATOR.length()).replace(".", ""))
            .distinct()
            .toList();
    assertThat(CLASSES.containPackage(GENERATOR + stage)).isTrue();
    assertThat(used).isSubsetOf(packages);
  }

  @ParameterizedTest
  @ValueSource(strings = {"runner", "sandbox"})
  void theRunnerAndTheSandboxKnowNothingOfModels(String module) {
    noClasses()
        .that()
        .resideInAPackage("dev.starsmith." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(GENERATOR + ".", "freemarker..", "org.snakeyaml..")
        .check(CLASSES);
  }
}
