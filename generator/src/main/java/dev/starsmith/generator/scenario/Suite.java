package dev.starsmith.generator.scenario;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.scenario.Outcome.Status;
import dev.starsmith.runner.jdbc.ServerErrors;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs scenarios on an engine, each in a workspace of its own.
 *
 * @param sets overrides for every model, as {@code --set} takes them
 * @param emit a folder for every SQL file that the scenarios generate
 * @param locks whether each load first locks the model to the scenario's sources
 */
public record Suite(
    Engine engine,
    List<String> sets,
    @Nullable Path emit,
    List<ScenarioCheck> checks,
    boolean locks) {

  public Suite(Engine engine, List<String> sets, @Nullable Path emit, List<ScenarioCheck> checks) {
    this(engine, sets, emit, checks, false);
  }

  /** Prints a line for each scenario and then the totals. Returns whether none failed. */
  public boolean run(List<Scenario> scenarios, PrintWriter out) {
    Map<Status, Integer> counts = new EnumMap<>(Status.class);
    for (int i = 0; i < scenarios.size(); i++) {
      Scenario scenario = scenarios.get(i);
      Outcome outcome = run(scenario, i + 1);
      counts.merge(outcome.status(), 1, Integer::sum);
      out.println(label(outcome.status()) + " " + scenario.file() + ": " + scenario.title());
      outcome.reason().lines().forEach(line -> out.println("    " + line));
      out.flush();
    }
    int failed = counts.getOrDefault(Status.FAILED, 0) + counts.getOrDefault(Status.UNSUPPORTED, 0);
    Integer skipped = counts.get(Status.SKIPPED);
    out.println(
        counts.getOrDefault(Status.PASSED, 0)
            + " passed, "
            + failed
            + " failed"
            + (skipped == null ? "" : ", " + skipped + " skipped"));
    out.flush();
    return failed == 0;
  }

  public Outcome run(Scenario scenario) {
    return run(scenario, files -> {});
  }

  /** Runs a scenario, and emits its SQL under a number. */
  public Outcome run(Scenario scenario, int number) {
    return emit == null ? run(scenario) : run(scenario, new SqlEmitter(emit, number, scenario));
  }

  private Outcome run(Scenario scenario, Consumer<Map<String, String>> generated) {
    Set<Feature> lacking = engine.kind() == Engine.Kind.BABELFISH ? features(scenario) : Set.of();
    if (!lacking.isEmpty()) {
      List<String> names = lacking.stream().map(Feature::description).toList();
      return new Outcome(Status.SKIPPED, "Babelfish lacks " + String.join("; ", names));
    }
    String reason = "";
    try (Workspace workspace = engine.newWorkspace()) {
      Outcome outcome = new Playback(scenario, workspace, sets, locks, generated).play(checks);
      reason = outcome.reason();
      return outcome;
    } catch (SQLException e) {
      return new Outcome(Status.FAILED, (reason + "\n" + ServerErrors.message(e)).strip());
    }
  }

  private Set<Feature> features(Scenario scenario) {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    features.addAll(scenario.needs());
    StandIns standIns = new StandIns();
    for (Step step : scenario.steps()) {
      if (step instanceof Step.Given given) {
        standIns.add(given);
      }
    }
    for (Step step : scenario.steps()) {
      if (step instanceof Step.Sql sql) {
        features.addAll(Feature.usedBy(sql.script().text()));
      } else if (step instanceof Step.Expect expect) {
        features.addAll(Feature.usedBy(expect.query().text()));
      } else if (step instanceof Step.Model model) {
        features.addAll(Feature.usedBy(deployment(standIns.applyTo(model.input().with(sets)))));
      }
    }
    return features;
  }

  /**
   * A model that is refused for Babelfish shows what it needs when it is compiled for SQL Server.
   * There is nothing for one that compiles for neither: playing the scenario reports that.
   */
  private static String deployment(ModelInput model) {
    for (ModelInput each :
        List.of(model, model.with(List.of("target=sqlserver", "dml=separate")))) {
      try {
        Compilation compilation = Compiler.compile(each.withLock(null));
        return compilation.files().getOrDefault(compilation.plan().deploy().path(), "");
      } catch (ModelException refused) {
        continue;
      }
    }
    return "";
  }

  private static String label(Status status) {
    return switch (status) {
      case PASSED -> "pass";
      case FAILED -> "FAIL";
      case UNSUPPORTED -> "UNSUPPORTED";
      case SKIPPED -> "skip";
    };
  }
}
