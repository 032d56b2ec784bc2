package dev.starsmith.generator.migration;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.starsmith.runner.Past;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A warehouse's earlier models as a migration's folder holds them, for planning with no server. */
public final class HistoryFile {
  public static final String NAME = "lineage.json";
  private static final Gson JSON =
      new GsonBuilder().disableHtmlEscaping().setPrettyPrinting().create();

  private HistoryFile() {}

  public static String text(List<Past> history) {
    return JSON.toJson(history) + "\n";
  }

  /**
   * Reads such a file.
   *
   * @throws IllegalArgumentException if it is not one
   */
  public static List<Past> parse(String text) {
    try {
      Past[] history = JSON.fromJson(text, Past[].class);
      if (history == null || !Stream.of(history).allMatch(HistoryFile::isWhole)) {
        throw new IllegalArgumentException("a part of it is missing");
      }
      return List.of(history);
    } catch (JsonParseException e) {
      throw new IllegalArgumentException("it is not a list of manifests in JSON", e);
    }
  }

  private static boolean isWhole(Past past) {
    return past != null
        && past.manifest() != null
        && past.changes() != null
        && past.changes().stream()
            .allMatch(
                change ->
                    change != null
                        && Stream.of(change.table(), change.kind(), change.name(), change.event())
                            .allMatch(Objects::nonNull));
  }
}
