package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Changes a model's document before it is read. */
final class Overrides {
  private static final String SET = "--set";

  /** For each group of named entries, the key that a single value stands for. */
  private static final Map<String, String> SHORTHANDS =
      Map.of("columns", "type", "references", "dimension", "indexes", "columns", "tracks", "key");

  private static final List<String> GROUPS = List.of("dimensions", "facts", "staging");

  private Overrides() {}

  static boolean isSet(Node node) {
    return node.span().file().equals(SET);
  }

  /** Applies {@code path=value}. A value in [ ] or { } is YAML; any other is plain text. */
  static Node set(Node root, String setting, Diagnostics diagnostics) {
    int equals = setting.indexOf('=');
    Span span = new Span(SET, setting, 1, 1, setting.length());
    if (equals <= 0) {
      diagnostics.error("bad-value", span, "a setting needs a path and a value", "dml=separate");
      return root;
    }
    String text = setting.substring(equals + 1);
    boolean isDottedName = text.matches("(?s)\\[[^\\[]*]\\..*");
    Optional<Node> value =
        (text.startsWith("[") && !isDottedName) || text.startsWith("{")
            ? Yaml.parse(SET, text, diagnostics)
            : Optional.of(new Node.Scalar(text, true, span));
    List<String> path = List.of(setting.substring(0, equals).strip().split("\\.", -1));
    if (path.size() > Yaml.MOST_DEPTH) {
      diagnostics.error("limit", span, "the path is too long", null);
      return root;
    }
    if (path.size() > 2
        && isTableGroup(path.get(0))
        && child(child(root, path.get(0)), path.get(1)) == null) {
      List<String> names =
          child(root, path.get(0)) instanceof Node.Mapping group
              ? group.entries().stream().map(entry -> entry.key().text()).toList()
              : List.of();
      diagnostics.unknown(
          "unknown-table",
          span,
          "`" + path.get(0) + "` has no '" + path.get(1) + "'",
          path.get(1),
          names);
      return root;
    }
    return value.map(node -> put(spelledOut(root, path, span), path, node, span)).orElse(root);
  }

  private static boolean isTableGroup(String key) {
    return GROUPS.contains(SqlName.fold(key));
  }

  /** Turns {@code Name: int} into {@code Name: {type: int}} where a path leads into it. */
  private static Node spelledOut(Node root, List<String> path, Span span) {
    String key = path.size() < 5 ? null : SHORTHANDS.get(SqlName.fold(path.get(path.size() - 3)));
    List<String> owner = path.subList(0, path.size() - 1);
    Node node = root;
    for (String step : owner) {
      node = child(node, step);
    }
    return key == null || node == null || node instanceof Node.Mapping
        ? root
        : put(root, owner, put(null, List.of(key), node, span), span);
  }

  /** Points a table at a local table that holds its rows, read whole at each load. */
  static Node standIn(Node root, String table, String rows, Diagnostics diagnostics) {
    Span span = new Span("given", table, 1, 1, table.length());
    for (String group : GROUPS) {
      if (child(child(child(root, group), table), "source") instanceof Node.Mapping source) {
        List<Node.Entry> kept = new ArrayList<>(source.entries());
        List<String> dropped =
            List.of("system query changes lookback server_time_zone start_at tracks".split(" "));
        kept.removeIf(entry -> Fields.keyword(entry.key().text(), dropped) != null);
        Node local = new Node.Mapping(kept, source.span());
        local = put(local, List.of("table"), new Node.Scalar(rows, false, span), span);
        Node changed = put(root, List.of(group, table, "source"), local, span);
        Node owner = child(child(root, group), table);
        boolean isUnstated =
            group.equals("facts")
                && child(owner, "deletes") == null
                && child(owner, "period") == null;
        Node keep = new Node.Scalar("keep", true, span);
        return isUnstated ? put(changed, List.of(group, table, "deletes"), keep, span) : changed;
      }
    }
    diagnostics.error("unknown-table", span, "no table '" + table + "' has a source", null);
    return root;
  }

  static @Nullable Node child(@Nullable Node node, String key) {
    return node instanceof Node.Mapping mapping ? mapping.get(key).orElse(null) : null;
  }

  static Node put(@Nullable Node node, List<String> path, Node value, Span span) {
    if (path.isEmpty()) {
      return value;
    }
    List<Node.Entry> entries =
        new ArrayList<>(node instanceof Node.Mapping mapping ? mapping.entries() : List.of());
    List<String> rest = path.subList(1, path.size());
    for (int i = 0; i < entries.size(); i++) {
      Node.Entry entry = entries.get(i);
      if (new SqlName(entry.key().text()).matches(path.get(0))) {
        entries.set(i, new Node.Entry(entry.key(), put(entry.value(), rest, value, span)));
        return new Node.Mapping(entries, node == null ? span : node.span());
      }
    }
    Node.Scalar key = new Node.Scalar(path.get(0), true, span);
    entries.add(new Node.Entry(key, put(null, rest, value, span)));
    return new Node.Mapping(entries, node == null ? span : node.span());
  }
}
