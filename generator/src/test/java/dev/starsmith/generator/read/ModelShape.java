package dev.starsmith.generator.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Which mappings a model has, what they are called in the JSON Schema, and which keys they take.
 */
final class ModelShape {
  static final Map<String, List<String>> KEYS =
      Map.ofEntries(
          Map.entry("model", ModelKeys.MODEL),
          Map.entry("system", ModelKeys.SYSTEM),
          Map.entry("dimension", ModelKeys.DIMENSION),
          Map.entry("fact", ModelKeys.FACT),
          Map.entry("staging", ModelKeys.STAGING),
          Map.entry("surrogate", ModelKeys.SURROGATE),
          Map.entry("types", ModelKeys.TYPES),
          Map.entry("as_of", ModelKeys.AS_OF),
          Map.entry("check", ModelKeys.CHECK),
          Map.entry("source", ModelKeys.SOURCE),
          Map.entry("changes", ModelKeys.CHANGES),
          Map.entry("track", ModelKeys.TRACK),
          Map.entry("column", ModelKeys.COLUMN),
          Map.entry("reference", ModelKeys.REFERENCE),
          Map.entry("lag", ModelKeys.LAG),
          Map.entry("calendar", ModelKeys.CALENDAR),
          Map.entry("partition", ModelKeys.PARTITION),
          Map.entry("index", ModelKeys.INDEX),
          Map.entry("hooks", ModelKeys.HOOKS),
          Map.entry("names", ModelKeys.NAMES));

  /** The keys under which the user names entries, and the mapping that each entry is. */
  private static final Map<String, String> GROUPS =
      Map.of(
          "systems",
          "system",
          "dimensions",
          "dimension",
          "facts",
          "fact",
          "checks",
          "check",
          "staging",
          "staging",
          "tracks",
          "track",
          "columns",
          "column",
          "references",
          "reference",
          "lags",
          "lag",
          "indexes",
          "index");

  private ModelShape() {}

  /** Every key in a model that is a keyword, not a name. */
  static List<Node.Scalar> keywords(@Nullable Node model) {
    List<Node.Scalar> keys = new ArrayList<>();
    visit(model, "model", (mapping, key) -> keys.add(key));
    return keys;
  }

  static void visit(@Nullable Node node, String mapping, BiConsumer<String, Node.Scalar> each) {
    for (Node.Entry entry : entries(node)) {
      String key = entry.key().text();
      each.accept(mapping, entry.key());
      if (GROUPS.containsKey(key)) {
        entries(entry.value()).forEach(named -> visit(named.value(), GROUPS.get(key), each));
      } else if (KEYS.containsKey(key)) {
        visit(entry.value(), key, each);
      }
    }
  }

  private static List<Node.Entry> entries(@Nullable Node node) {
    return node instanceof Node.Mapping mapping ? mapping.entries() : List.of();
  }
}
