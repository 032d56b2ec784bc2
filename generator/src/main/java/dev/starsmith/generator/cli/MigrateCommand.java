package dev.starsmith.generator.cli;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.MigrationRefusedException;
import dev.starsmith.generator.migration.Migration;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.generator.render.MigrationRenderer;
import dev.starsmith.generator.render.Renderer;
import dev.starsmith.generator.review.Review;
import dev.starsmith.generator.write.OutputFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
      required = true,
      paramLabel = "OLD",
      description = "The deployed model, or its manifest.json.")
  Path from;

  @Mixin OutputOption output;

  @Override
  public Integer call() {
    PrintWriter report = spec.commandLine().getOut();
    Compilation compilation = Compiler.compile(model.input());
    Diagnostics diagnostics = new Diagnostics();
    Migration migration =
        Compiler.migration(Yaml.read(from, diagnostics), model.sets, diagnostics, compilation);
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
}
