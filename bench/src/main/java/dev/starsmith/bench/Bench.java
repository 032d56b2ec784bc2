package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.runner.jdbc.ConnectionOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run}. */
@Command(
    name = "bench/run",
    mixinStandardHelpOptions = true,
    description = "Prints `ratio NAME VALUE` lines.")
public final class Bench implements Callable<Integer> {
  private enum Suite {
    LOADS,
    SHAPES,
    COMPILE,
    GROWTH
  }

  @Parameters(
      description =
          "loads: against known patterns. shapes: each kind against a plain copy. compile: against dbt. growth: ten times the size.")
  private Suite suite = Suite.LOADS;

  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(
      names = "--rows",
      description = "The size of the large tables (default: ${DEFAULT-VALUE}).")
  private int rows = 500_000;

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Runs the cases whose name holds this. A $ is the name's end.")
  private String only = "";

  @Option(
      names = "--dbt",
      paramLabel = "PROGRAM",
      description = "A dbt with the postgres adapter, to compile against.")
  private @Nullable Path dbt;

  @Option(names = "--profile", description = "Also prints the slow statements, in the sandbox.")
  private boolean profile;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    System.setProperty(Lab.PROFILE, Boolean.toString(profile));
    Report report = new Report(only);
    if (suite == Suite.COMPILE) {
      new CompileCases(report, dbt).run();
      return 0;
    }
    try (Engine engine =
        connection.hasUrl()
            ? Engine.at(connection.endpoint("the server", System.getenv()).orElseThrow())
            : Engine.sandbox()) {
      report.note("engine: " + Keywords.of(engine.kind()) + ", rows: " + rows);
      if (suite == Suite.LOADS) {
        for (boolean isLocked : List.of(true, false)) {
          new DimensionCase(engine, report, rows, isLocked).run();
          new FactCase(engine, report, rows, isLocked).run();
        }
        new IncrementalCases(engine, report, rows).run();
      } else if (suite == Suite.SHAPES) {
        new ShapeCases(engine, report, rows).run();
      } else {
        new GrowthCases(engine, report, rows).run();
        new UndoCases(engine, report, rows).run();
        new StarCases(engine, report, rows).run();
        new CommandGrowthCases(engine, report).run();
      }
    }
    return 0;
  }
}
