package dev.starsmith.generator.cli;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.MigrationRefusedException;
import dev.starsmith.generator.migration.Era;
import dev.starsmith.generator.migration.HistoryFile;
import dev.starsmith.generator.migration.Migration;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.generator.render.MigrationRenderer;
import dev.starsmith.generator.render.Renderer;
import dev.starsmith.generator.review.Review;
import dev.starsmith.generator.write.OutputFolder;
import dev.starsmith.runner.Past;
import dev.starsmith.runner.jdbc.ConnectionOptions;
import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Session;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "migrate",
    description = "Writes the scripts that take a warehouse from an old model to this one.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MigrateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin ModelOptions model;

  @Option(
      names = "--from",
      paramLabel = "OLD",
      description = "The deployed model, or its manifest.json. Without it, the warehouse is asked.")
  @Nullable Path from;

  @Mixin ConnectionOptions connection;

  @Option(
      names = "--restate",
      paramLabel = "TABLE.COLUMN",
      description = "This column's new `from` is a correction. Repeatable.")
  List<String> restate = new ArrayList<>();

  @Mixin OutputOption output;

  @Override
  public Integer call() throws SQLException {
    PrintWriter report = spec.commandLine().getOut();
    Compilation compilation = Compiler.compile(model.input());
    List<Era> eras = from == null ? ask(compilation) : read(from, output.folder(compilation));
    Migration migration = Compiler.migration(eras, restate, compilation);
    if (migration.fromHash().equals(compilation.plan().modelHash())) {
      report.println("The two models mean the same, so there is nothing to migrate.");
      return 0;
    }
    Map<String, String> files = new TreeMap<>();
    Map<String, String> scripts = new MigrationRenderer(compilation.renderer(), migration).files();
    scripts.forEach(
        (path, text) -> files.put(path.substring(migration.folder().length() + 1), text));
    files.put(
        "review.html",
        Review.page(compilation.renderer(), compilation.files(), migration, scripts));
    Path folder = output.folder(compilation).resolve(migration.folder());
    new OutputFolder(folder, files, Renderer.BANNER).write();
    if (migration.isRefused()) {
      throw new MigrationRefusedException(migration.refusal());
    }
    migration
        .steps()
        .forEach(
            step ->
                report.println(step.table() + ": " + step.change() + " (" + step.rating() + ")"));
    report.println(
        "Review "
            + folder.resolve(MigrationRenderer.SUMMARY)
            + " and the scripts beside it, or review.html.");
    return 0;
  }

  private List<Era> ask(Compilation compilation) throws SQLException {
    Endpoint warehouse =
        connection
            .endpoint("the warehouse", System.getenv())
            .orElseThrow(
                () -> badCall("Give the deployed model by --from, or the warehouse by --url."));
    String control = compilation.plan().controlSchema();
    try (Session session = warehouse.open()) {
      String find = "SELECT OBJECT_ID(" + Literals.of(control + ".[Manifest]") + ");";
      List<Past> history =
          session.query(find).get(0).isNull(0)
              ? List.of()
              : Past.read(session, control, Long.MAX_VALUE);
      if (history.isEmpty()) {
        throw badCall("No warehouse is deployed there, in the schema " + control + ".");
      }
      return Compiler.eras(history);
    }
  }

  /** The deployed model, after those that the migration which led to it knew. */
  private List<Era> read(Path file, Path folder) {
    if (connection.hasUrl()) {
      throw badCall("Give either --from or --url.");
    }
    Diagnostics diagnostics = new Diagnostics();
    Era deployed = Compiler.era(Yaml.read(file, diagnostics), model.sets, diagnostics);
    String end = "-to-" + deployed.hash().substring(0, 12);
    List<Past> earlier =
        Stream.of(folder.resolve("migrations"), file.resolveSibling("migrations"))
            .flatMap(
                each -> Stream.ofNullable(each.toFile().listFiles()).flatMap(Stream::of).sorted())
            .filter(each -> each.getName().endsWith(end))
            .map(each -> each.toPath().resolve(HistoryFile.NAME))
            .filter(Files::exists)
            .map(this::history)
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    List<Era> eras = new ArrayList<>(Compiler.eras(earlier));
    eras.add(deployed);
    return eras;
  }

  private List<Past> history(Path file) {
    try {
      return HistoryFile.parse(TextFile.read(file, spec));
    } catch (IllegalArgumentException e) {
      throw badCall("Cannot read " + file + ": " + e.getMessage() + ". Restore it, or use --url.");
    }
  }

  private ParameterException badCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
