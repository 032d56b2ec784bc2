package dev.starsmith.generator.cli;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.formats.Format;
import dev.starsmith.generator.render.Renderer;
import dev.starsmith.generator.review.Review;
import dev.starsmith.generator.write.OutputFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "generate", description = "Writes a model's T-SQL, its runner and its review pack.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class GenerateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin ModelOptions model;
  @Mixin OutputOption output;

  @Option(
      names = "--check",
      description = "Writes nothing, and exits 1 if the folder is not up to date.")
  boolean check;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      split = ",",
      description = "sqlcmd (default), or sqlproj or flyway, which add a folder of that name.")
  List<Format> formats = new ArrayList<>();

  @Override
  public Integer call() {
    Compilation compilation = Compiler.compile(model.input());
    compilation.notes().lines().forEach(spec.commandLine().getErr()::println);
    PrintWriter report = spec.commandLine().getOut();
    Path root = output.folder(compilation);
    Map<String, String> files = new HashMap<>(compilation.files());
    files.putAll(Review.files(compilation.renderer(), compilation.files()));
    formats.forEach(format -> files.putAll(format.files(compilation.renderer())));
    OutputFolder folder = new OutputFolder(root, files, Renderer.BANNER);
    if (check) {
      List<String> differences = folder.differences();
      differences.forEach(report::println);
      report.println(
          root
              + (differences.isEmpty()
                  ? " is up to date."
                  : " is out of date. Run `starsmith generate`."));
      return differences.isEmpty() ? 0 : 1;
    }
    folder.write();
    folder.writeRunnerLibrary();
    report.println("Wrote " + files.size() + " files to " + root + ".");
    return 0;
  }
}
