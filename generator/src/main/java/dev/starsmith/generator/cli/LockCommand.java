package dev.starsmith.generator.cli;

import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.lock.LockText;
import dev.starsmith.generator.lock.Locker;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.runner.Servers;
import dev.starsmith.runner.jdbc.ConnectionOptions;
import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.ServerErrors;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "lock",
    sortOptions = false,
    description = "Asks the sources for their types and unique keys, and writes <model>.lock.yaml.")
final class LockCommand implements Callable<Integer> {

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(
      names = "--sample",
      paramLabel = "FILE",
      description = "T-SQL that creates the sources, in a sandbox. In place of --url.")
  private @Nullable Path sample;

  @Option(
      names = "--env",
      paramLabel = "NAME",
      description =
          "The environment whose databases are asked. Default: the first that the server has.")
  private @Nullable String environment;

  @Option(names = "--check", description = "Writes nothing, and exits 1 if the lock would change.")
  private boolean check;

  @Override
  public Integer call() {
    if (sample != null && connection.hasUrl()) {
      throw new ParameterException(spec.commandLine(), "Give either --url or --sample.");
    }
    Model checked = inEnvironment(Compiler.check(model.input(), new Diagnostics()));
    Lock lock;
    try {
      lock =
          sample == null
              ? ask(checked, Servers.of(warehouse(), System.getenv()))
              : ask(checked, sample);
    } catch (SQLException e) {
      err().println("error: " + ServerErrors.message(e));
      return 1;
    }
    Path file = ModelInput.lockOf(model.file);
    String text = LockText.of(lock);
    if (check) {
      return compare(file, text);
    }
    try {
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file + ": " + e, e);
    }
    spec.commandLine()
        .getOut()
        .println("Locked " + lock.tables().size() + " table(s) in " + file + ".");
    Diagnostics diagnostics = new Diagnostics();
    Compiler.plan(model.input(), diagnostics);
    diagnostics.toString().lines().forEach(err()::println);
    return 0;
  }

  private Model inEnvironment(Model whole) {
    String name = environment;
    return name == null
        ? whole
        : whole.in(
            whole.environments().stream()
                .filter(each -> each.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                    () ->
                        new ParameterException(
                            spec.commandLine(), "The model has no environment " + name + ".")));
  }

  private Endpoint warehouse() {
    return connection
        .endpoint("the warehouse", System.getenv())
        .orElseThrow(
            () ->
                new ParameterException(
                    spec.commandLine(), ConnectionOptions.MISSING + " Or give --sample."));
  }

  private Lock ask(Model checked, Path script) throws SQLException {
    String sources = TextFile.read(script, spec);
    try (Engine engine = Engine.sandbox();
        Workspace workspace = engine.newWorkspace()) {
      workspace.script(script.toString(), sources);
      return ask(checked, workspace.servers(Map.of()));
    }
  }

  private Lock ask(Model checked, Servers servers) throws SQLException {
    return Locker.lock(
        checked,
        model.templates,
        servers,
        (table, needsDeployment, cause) -> {
          String problem =
              "the source of '" + table + "' cannot be described: " + ServerErrors.message(cause);
          if (!needsDeployment) {
            throw new SQLException(problem);
          }
          err()
              .println(
                  "note: "
                      + problem
                      + " It stays unlocked. Lock it once the warehouse is deployed.");
        });
  }

  private int compare(Path file, String text) {
    if (!Files.exists(file)) {
      err().println("error: there is no " + file + ". Run `starsmith lock`.");
      return 1;
    }
    List<String> stored = TextFile.read(file, spec).lines().toList();
    List<String> found = text.lines().toList();
    if (stored.equals(found)) {
      spec.commandLine().getOut().println(file + " is up to date.");
      return 0;
    }
    err().println("error: " + file + " differs from the sources. Run `starsmith lock`.");
    printMissing("-", stored, found);
    printMissing("+", found, stored);
    return 1;
  }

  /** Prints the lines that the other lock does not have under the same table. */
  private void printMissing(String sign, List<String> lines, List<String> other) {
    Set<String> others = new TreeSet<>(byTable(other));
    byTable(lines).stream()
        .filter(line -> !others.contains(line))
        .forEach(line -> err().println(sign + " " + line));
  }

  private static List<String> byTable(List<String> lines) {
    List<String> named = new ArrayList<>();
    String table = "";
    for (String line : lines) {
      if (line.matches("  \\S.*")) {
        table = line.strip() + " ";
      } else {
        named.add(table + line.strip().replaceFirst("^- ", ""));
      }
    }
    return named;
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
