package dev.starsmith.generator.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model to compile: a file or an already parsed document, and the changes to make to it.
 *
 * @param sets {@code path=value} overrides, as given to {@code --set}
 * @param standIns for a table of the model, the local table to read in place of its source
 * @param templates a folder whose templates replace the built-in ones
 * @param lockFile where its lock is, if it has one
 * @param lockText a lock that is in no file
 */
public record ModelInput(
    @Nullable Path file,
    @Nullable Node node,
    List<String> sets,
    Map<String, String> standIns,
    @Nullable Path templates,
    @Nullable Path lockFile,
    @Nullable String lockText) {

  public static ModelInput ofFile(Path file) {
    return new ModelInput(file, null, List.of(), Map.of(), null, lockOf(file), null);
  }

  public static ModelInput ofNode(Node node) {
    return new ModelInput(null, node, List.of(), Map.of(), null, null, null);
  }

  public static Path lockOf(Path model) {
    return beside(model, ".lock.yaml");
  }

  /** The file that has a model's name, and another ending. */
  public static Path beside(Path model, String ending) {
    return model.resolveSibling(
        String.valueOf(model.getFileName()).replaceFirst("\\.[^.]*$", "") + ending);
  }

  /** The model with this lock or, for null, with none, whatever lies beside its file. */
  public ModelInput withLock(@Nullable String text) {
    return new ModelInput(file, node, sets, standIns, templates, null, text);
  }

  public ModelInput with(List<String> moreSets) {
    List<String> all = new ArrayList<>(sets);
    all.addAll(moreSets);
    return new ModelInput(file, node, List.copyOf(all), standIns, templates, lockFile, lockText);
  }

  /** Reads {@code sourceTable}, a two-part name, in place of the source of {@code table}. */
  public ModelInput given(String table, String sourceTable) {
    Map<String, String> all = new LinkedHashMap<>(standIns);
    all.put(table, sourceTable);
    return new ModelInput(file, node, sets, all, templates, lockFile, lockText);
  }

  public ModelInput withTemplates(@Nullable Path folder) {
    return new ModelInput(file, node, sets, standIns, folder, lockFile, lockText);
  }
}
