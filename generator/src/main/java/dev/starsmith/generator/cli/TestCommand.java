package dev.starsmith.generator.cli;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.scenario.AuditCheck;
import dev.starsmith.generator.scenario.Scenario;
import dev.starsmith.generator.scenario.ScenarioFiles;
import dev.starsmith.generator.scenario.Suite;
import dev.starsmith.runner.jdbc.ConnectionOptions;
import dev.starsmith.runner.jdbc.Endpoint;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "test",
    sortOptions = false,
    description = {
      "Runs scenarios, each in a new database: in the sandbox, or on the server of --url.",
      "Only --url chooses a server here; STARSMITH_URL alone does not."
    })
final class TestCommand implements Callable<Integer> {

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(arity = "1..*", paramLabel = "SCENARIO_OR_FOLDER", description = "What to run.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Overrides a key of every model.")
  private List<String> sets = new ArrayList<>();

  @Option(names = "--emit", paramLabel = "DIR", description = "Also writes all generated SQL here.")
  private @Nullable Path emit;

  @Option(
      names = "--templates",
      paramLabel = "DIR",
      description = "Templates that replace the built-in ones of the same path.")
  private @Nullable Path templates;

  @Option(names = "--audit", description = "Also audits the warehouse after each scenario.")
  private boolean audit;

  @Option(
      names = "--lock",
      description = "Locks the model to the scenario's sources before each load.")
  private boolean lock;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    Optional<Endpoint> server =
        connection.hasUrl() ? connection.endpoint("the server", System.getenv()) : Optional.empty();
    if (connection.hasUrl() && server.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "--url is empty.");
    }
    Diagnostics diagnostics = new Diagnostics();
    List<Scenario> scenarios = new ArrayList<>();
    for (Path path : paths) {
      int errors = diagnostics.errorCount();
      if (!scenarios.addAll(ScenarioFiles.read(path, diagnostics))
          && diagnostics.errorCount() == errors) {
        err.println("error: " + path + " holds no YAML file with a top-level 'scenario:' key");
        return 2;
      }
    }
    if (diagnostics.hasErrors()) {
      err.println(diagnostics);
      return 2;
    }
    scenarios.replaceAll(scenario -> scenario.withTemplates(templates));
    try (Engine engine = server.isPresent() ? Engine.at(server.get()) : Engine.sandbox()) {
      Suite suite =
          new Suite(engine, sets, emit, audit ? List.of(new AuditCheck()) : List.of(), lock);
      return suite.run(scenarios, spec.commandLine().getOut()) ? 0 : 1;
    } catch (SQLException e) {
      err.println("error: " + e.getMessage());
      return 1;
    }
  }
}
