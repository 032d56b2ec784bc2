package dev.starsmith.generator.engine;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.MigrationRefusedException;
import dev.starsmith.generator.ModelException;
import dev.starsmith.runner.Past;
import dev.starsmith.runner.RunException;
import dev.starsmith.runner.Scripts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The files of a compilation, with migrations compiled when a run asks for them.
 *
 * @param migrations sees the files of each such migration
 */
public record CompiledScripts(Compilation compilation, Consumer<Map<String, String>> migrations)
    implements Scripts {

  public CompiledScripts(Compilation compilation) {
    this(compilation, files -> {});
  }

  @Override
  public Optional<String> find(String path) {
    return Optional.ofNullable(compilation.files().get(path));
  }

  @Override
  public Map<String, String> migration(String folder, List<Past> history, List<String> restated)
      throws RunException {
    try {
      Map<String, String> files = Compiler.migrate(history, restated, compilation);
      migrations.accept(files);
      return files;
    } catch (MigrationRefusedException | ModelException e) {
      throw new RunException(String.valueOf(e.getMessage()));
    }
  }
}
