package dev.starsmith.generator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data flows one way: read, check, plan, emit, render, write. */
class ArchitectureTest {
  private static final String GENERATOR = "dev.starsmith.generator.";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.starsmith");

  /** Each package, and those that it may use. They are all above it. */
  private static final String RULES =
      """
      sql:
      model: sql
      dialect: model sql
      schema: model sql
      read: model sql
      check: read schema model sql
      plan.source: dialect model sql
      plan.apply: model
      plan: plan.source plan.apply schema dialect model sql
      emit: plan plan.source plan.apply schema dialect model sql
      migration: emit plan plan.source schema dialect model sql
      render: migration emit plan schema dialect model sql
      review: render migration emit plan plan.apply schema dialect model sql
      lock: render emit plan read dialect model sql
      doctor: lock render emit plan schema model sql
      launch:
      write:
      importer: check read schema model sql
      root: launch lock render migration emit schema check read model sql
      formats: root render emit plan schema model sql
      engine: root lock read model
      scenario: root engine emit plan read model sql
      cli: root doctor scenario engine formats importer lock migration review render emit write schema read model sql
      """;

  static Stream<Arguments> rules() {
    return RULES
        .lines()
        .map(line -> line.split(": ?", -1))
        .map(rule -> Arguments.of(rule[0], rule[1]));
  }

  private static List<String> stages() {
    return RULES.lines().map(line -> line.substring(0, line.indexOf(':'))).toList();
  }

  private static Stream<String> stageOf(JavaClass type) {
    String name = type.getPackageName();
    if (GENERATOR.equals(name + ".")) {
      return Stream.of("root");
    }
    return name.startsWith(GENERATOR) ? Stream.of(name.substring(GENERATOR.length())) : Stream.of();
  }

  @Test
  void everyPackageHasARule() {
    assertThat(CLASSES.stream().flatMap(ArchitectureTest::stageOf).distinct())
        .containsExactlyInAnyOrderElementsOf(stages());
  }

  @ParameterizedTest
  @MethodSource("rules")
  void aStageUsesOnlyWhatComesBeforeIt(String stage, String allowed) {
    List<String> packages =
        Pattern.compile(" ").splitAsStream((stage + " " + allowed).strip()).toList();
    List<String> used =
        CLASSES.stream()
            .filter(each -> stageOf(each).anyMatch(stage::equals))
            .flatMap(each -> each.getDirectDependenciesFromSelf().stream())
            .flatMap(dependency -> stageOf(dependency.getTargetClass()))
            .distinct()
            .toList();
    assertThat(used).as(stage).isSubsetOf(packages);
    assertThat(packages).isSubsetOf(stages().subList(0, stages().indexOf(stage) + 1));
  }

  @Test
  void theParserIsSetUpInOnePlace() {
    noClasses()
        .that()
        .resideInAPackage(GENERATOR + ".")
        .and()
        .doNotHaveSimpleName("QueryParser")
        .should()
        .dependOnClassesThat()
        .haveSimpleName("CCJSqlParserUtil")
        .check(CLASSES);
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
