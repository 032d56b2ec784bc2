package dev.starsmith.generator.cli;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.engine.ChangeCapture;
import dev.starsmith.generator.engine.CompiledScripts;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.runner.JsonReporter;
import dev.starsmith.runner.Reporter;
import dev.starsmith.runner.Run;
import dev.starsmith.runner.RunOptions;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.Servers;
import dev.starsmith.runner.jdbc.Batch;
import dev.starsmith.runner.jdbc.ConnectionOptions;
import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import dev.starsmith.runner.jdbc.Table;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    sortOptions = false,
    description = "Compiles a model, deploys it if need be, and loads each table.")
final class RunCommand implements Callable<Integer> {

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(names = "--sandbox", description = "Run in a throw-away database, with no server.")
  private boolean sandbox;

  @Option(
      names = "--sample",
      paramLabel = "FILE",
      description = "T-SQL that creates the sandbox's sources. Default: <model>.sample.sql.")
  private @Nullable Path sample;

  @Option(names = "--query", paramLabel = "SQL", description = "Print these rows after the run.")
  private List<String> queries = new ArrayList<>();

  @Mixin private RunOptions options = new RunOptions();

  @Override
  public Integer call() {
    checkCall();
    Endpoint warehouse =
        sandbox
            ? null
            : connection
                .endpoint("the warehouse", System.getenv())
                .orElseThrow(() -> badCall(ConnectionOptions.MISSING + " Or try --sandbox."));
    Compilation compilation;
    try {
      compilation = Compiler.compile(model.input());
    } catch (ModelException e) {
      if (options.json()) {
        new JsonReporter(out(), Reporter.SILENT)
            .finished(RunResult.refused("", 2, String.valueOf(e.getMessage())));
      }
      throw e;
    }
    Reporter reporter = Reporter.of(compilation.plan(), options, out(), err());
    return warehouse == null
        ? runInSandbox(compilation, reporter)
        : run(compilation, Servers.of(warehouse, System.getenv()), reporter);
  }

  private void checkCall() {
    if (sandbox && connection.hasUrl()) {
      throw badCall("Give either --url or --sandbox.");
    } else if (sample != null && !sandbox) {
      throw badCall("--sample goes with --sandbox.");
    } else if (!queries.isEmpty() && (options.json() || options.dryRun())) {
      throw badCall("--query goes with neither --json nor --dry-run.");
    }
  }

  private int runInSandbox(Compilation compilation, Reporter reporter) {
    Path file = sample != null ? sample : ModelInput.beside(model.file, ".sample.sql");
    String sources = "";
    if (sample != null || Files.exists(file)) {
      sources = TextFile.read(file, spec);
    } else {
      reporter.note(
          "The sandbox has no source tables, because there is no %s. Write the T-SQL that creates"
                  .formatted(file)
              + " and fills them there, or name a file with --sample.");
    }
    try (Engine engine = Engine.sandbox();
        Workspace workspace = engine.newWorkspace()) {
      workspace.script(file.toString(), sources);
      new ChangeCapture(workspace).catchUp();
      return run(compilation, workspace.servers(Map.of()), reporter);
    } catch (SQLException e) {
      String message = ServerErrors.describe(e, Engine::locate);
      reporter.finished(RunResult.refused(compilation.plan().warehouse(), 1, message));
      return 1;
    }
  }

  private int run(Compilation compilation, Servers servers, Reporter reporter) {
    RunResult result =
        new Run(compilation.plan(), new CompiledScripts(compilation), servers, options, reporter)
            .executeUntilInterrupted();
    if (queries.isEmpty() || result.clock() == null) {
      return result.exitCode();
    }
    try (Session session = servers.warehouse().open()) {
      session.execute("SET QUOTED_IDENTIFIER ON;");
      for (Batch batch : Batch.split(String.join("\nGO\n", queries))) {
        session.runBatch("--query", batch, (index, rows) -> print(Table.read(rows)));
      }
      return result.exitCode();
    } catch (SQLException e) {
      err().println("error: " + ServerErrors.describe(e, Engine::locate));
      return 1;
    }
  }

  private void print(Table table) {
    out().println();
    table.lines().forEach(out()::println);
  }

  private ParameterException badCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
