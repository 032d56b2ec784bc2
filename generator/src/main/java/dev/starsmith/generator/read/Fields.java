package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A mapping of keywords. Each getter reports what is wrong with its value and then gives the
 * default, so that reading goes on and finds the other mistakes.
 */
final class Fields {
  final Diagnostics diagnostics;
  final String owner;
  final Span span;
  private final Map<String, Node.Entry> entries = new HashMap<>();
  private final boolean isBroken;

  /**
   * Checks a node's keys.
   *
   * @param owner what the mapping describes, for messages
   * @param span where to report a missing key
   */
  Fields(@Nullable Node node, List<String> keys, String owner, Span span, Diagnostics diagnostics) {
    this(node, keys, owner, span, diagnostics, false);
  }

  private Fields(
      @Nullable Node node,
      List<String> keys,
      String owner,
      Span span,
      Diagnostics diagnostics,
      boolean isMisspelled) {
    this.diagnostics = diagnostics;
    this.owner = owner;
    this.span = span;
    this.isBroken = isEmpty(node) ? isMisspelled : !(node instanceof Node.Mapping);
    for (Node.Entry entry : entriesOf(node, owner)) {
      String written = entry.key().text();
      String key = keyword(written, keys);
      if (key == null) {
        unknownKey(entry, keys);
      } else {
        Node.Entry earlier = entries.put(key, entry);
        if (earlier != null) {
          duplicate(entry, earlier, owner);
        }
      }
    }
  }

  private void unknownKey(Node.Entry entry, List<String> keys) {
    String written = entry.key().text();
    String meant = diagnostics.isFull() ? null : Diagnostics.nearest(written, keys);
    String hint = diagnostics.hint(written, keys);
    if (meant != null) {
      diagnostics.markUnread(span, meant);
    } else if (isEmpty(entry.value())) {
      hint = "inside { } a comma ends a value: write a list in [ ], or put the value in quotes";
    }
    String message = owner + " has no key '" + written + "'";
    diagnostics.error("unknown-key", entry.key().span(), message, hint);
  }

  /** The choice that a word spells, whatever its case, underscores, dashes and spaces. */
  static @Nullable String keyword(String written, List<String> choices) {
    if (choices.contains(written)) {
      return written;
    }
    String bare = written.replace("_", "").replace("-", "").replace(" ", "");
    return choices.stream()
        .filter(choice -> choice.replace("_", "").equalsIgnoreCase(bare))
        .findFirst()
        .orElse(null);
  }

  static boolean isEmpty(@Nullable Node node) {
    return node == null || (node instanceof Node.Scalar scalar && scalar.isNull());
  }

  private List<Node.Entry> entriesOf(@Nullable Node node, String what) {
    if (node instanceof Node.Mapping mapping) {
      return mapping.entries();
    }
    if (node != null && !isEmpty(node)) {
      diagnostics.error(
          "bad-value", node.span(), what + " must be a mapping", "write lines of `name: value`");
    }
    return List.of();
  }

  private void duplicate(Node.Entry entry, Node.Entry earlier, String where) {
    diagnostics.error(
        "duplicate",
        entry.key().span(),
        "'" + entry.key().text() + "' is given twice in " + where,
        "the first is at " + earlier.key().span() + "; letter case makes no difference");
  }

  boolean has(String key) {
    return node(key) != null;
  }

  @Nullable Node node(String key) {
    Node.Entry entry = entries.get(key);
    return entry == null || isEmpty(entry.value()) ? null : entry.value();
  }

  /** Whether one of these keys is misspelled, or had a bad value when it was read. */
  boolean isUnread(String... keys) {
    return diagnostics.isUnread(span, keys);
  }

  /** Where a key stands, or else the mapping. */
  Span at(String key) {
    Node.Entry entry = entries.get(key);
    return entry == null ? span : entry.key().span();
  }

  /** Reports a missing key, unless a mistake already reported explains it. */
  void require(String key, String hint) {
    if (!has(key) && !isBroken && !isUnread(key)) {
      diagnostics.error("missing-key", at(key), owner + " needs `" + key + "`", hint);
      diagnostics.markUnread(span, key);
    }
  }

  /** Reports a key that is present but makes no sense here. */
  void forbid(String key, String reason, @Nullable String hint) {
    if (has(key)) {
      diagnostics.error("misplaced-key", at(key), owner + ": `" + key + "` " + reason, hint);
    }
  }

  Fields mapping(String key, List<String> keys) {
    return new Fields(
        node(key), keys, "`" + key + "` of " + owner, at(key), diagnostics, isUnread(key));
  }

  /** The entries of a mapping whose keys are the user's own names. */
  List<Node.Entry> named(String key) {
    if (has(key) && !(node(key) instanceof Node.Mapping)) {
      diagnostics.markUnread(span, key);
    }
    return named(node(key), "`" + key + "` of " + owner);
  }

  List<Node.Entry> named(@Nullable Node mapping, String what) {
    Map<String, Node.Entry> seen = new HashMap<>();
    List<Node.Entry> named = new ArrayList<>();
    for (Node.Entry entry : entriesOf(mapping, what)) {
      Node.Entry earlier = seen.putIfAbsent(SqlName.fold(entry.key().text()), entry);
      if (earlier != null) {
        duplicate(entry, earlier, what);
      } else if (parse(entry.key(), "a name in " + what, Fields::checkName) != null) {
        named.add(entry);
      }
    }
    return named;
  }

  static String checkName(String name) {
    if (name.isEmpty() || name.length() > SqlName.LONGEST) {
      throw new IllegalArgumentException("a name has 1 to 128 characters");
    }
    if (name.indexOf('\n') >= 0 || !name.equals(name.strip())) {
      throw new IllegalArgumentException("a name has no line break, and no space at either end");
    }
    return name;
  }

  /** The value of a key as read by a parser, which throws IllegalArgumentException with a hint. */
  <T> @Nullable T value(String key, Function<String, T> parser) {
    Node node = node(key);
    return node == null ? null : read(key, node, parser);
  }

  private <T> @Nullable T read(String key, Node node, Function<String, T> parser) {
    T value = parse(node, "`" + key + "` of " + owner, parser);
    if (value == null) {
      diagnostics.markUnread(span, key);
    }
    return value;
  }

  <T> T value(String key, Function<String, T> parser, T otherwise) {
    T value = value(key, parser);
    return value == null ? otherwise : value;
  }

  <T> @Nullable T parse(Node node, String what, Function<String, T> parser) {
    if (!(node instanceof Node.Scalar scalar)) {
      String hint = "a value that starts with [ or { must be in quotes";
      diagnostics.error("bad-value", node.span(), what + " must be a single value", hint);
      return null;
    }
    if (scalar.plain() && scalar.text().equals(ModelKeys.UNDECIDED)) {
      String hint = "the DECIDE comment above it gives the choices";
      diagnostics.error("undecided", node.span(), what + " is still to be decided", hint);
      return null;
    }
    String text = scalar.text().replace("\r\n", "\n");
    try {
      checkCharacters(text);
      T value = parser.apply(text);
      if (scalar.foldsDashes() && value instanceof UserSql sql && sql.hasLineComment()) {
        throw new IllegalArgumentException(
            "YAML joins these lines, so the -- comment would hide the next: start the value with |");
      }
      return value;
    } catch (IllegalArgumentException e) {
      boolean isShort =
          text.length() <= 60
              && text.chars().allMatch(c -> c >= ' ' && !Character.isSurrogate((char) c));
      String message = what + (isShort ? " cannot be '" + text + "'" : " is not valid");
      diagnostics.error("bad-value", node.span(), message, e.getMessage());
      return null;
    }
  }

  private static void checkCharacters(String text) {
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      if (c < ' ' && c != '\n' && c != '\t') {
        throw new IllegalArgumentException(
            "it holds a control character; in \"...\" write \\ as \\\\");
      }
      if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
        throw new IllegalArgumentException("it holds half of a surrogate pair");
      }
      i += Character.charCount(c);
    }
  }

  @Nullable String text(String key) {
    return value(key, Function.identity());
  }

  @Nullable String name(String key) {
    return value(key, Fields::checkName);
  }

  @Nullable Located located(String key) {
    Node node = node(key);
    return node == null ? null : value(key, text -> new Located(text, node.span()));
  }

  /** The items of a list. One value stands for a list of one. */
  List<Node> items(String key) {
    Node node = node(key);
    return node == null ? List.of() : itemsOf(node);
  }

  static List<Node> itemsOf(Node node) {
    return node instanceof Node.Sequence list ? list.items() : List.of(node);
  }

  <T> List<T> list(String key, Function<String, T> parser) {
    List<T> values = new ArrayList<>();
    for (Node item : items(key)) {
      T value = read(key, item, parser);
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }

  List<Located> locatedList(String key) {
    List<Located> names = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Node item : items(key)) {
      String name = read(key, item, Fields::checkName);
      if (name != null && seen.add(SqlName.fold(name))) {
        names.add(new Located(name, item.span()));
      } else if (name != null) {
        String message = "`" + key + "` of " + owner + " names '" + name + "' twice";
        diagnostics.error("duplicate", item.span(), message, null);
        diagnostics.markUnread(span, key);
      }
    }
    return names;
  }

  boolean flag(String key) {
    List<String> words = List.of("true", "yes", "on", "false", "no", "off");
    return value(key, text -> words.indexOf(oneOf(text, words)) < 3, false);
  }

  int integer(String key, int least, int most, int otherwise) {
    return value(
        key,
        text -> {
          String digits = text.replace("_", "");
          if (!digits.matches("-?\\d{1,10}")
              || Long.parseLong(digits) < least
              || Long.parseLong(digits) > most) {
            throw new IllegalArgumentException("write a whole number, " + least + " to " + most);
          }
          return Integer.parseInt(digits);
        },
        otherwise);
  }

  <E extends Enum<E>> @Nullable E choice(String key, List<E> choices) {
    return value(key, text -> choose(text, choices));
  }

  <E extends Enum<E>> E choice(String key, E otherwise) {
    return value(
        key,
        text -> choose(text, List.of(otherwise.getDeclaringClass().getEnumConstants())),
        otherwise);
  }

  static <E extends Enum<E>> E choose(String text, List<E> choices) {
    List<String> words = choices.stream().map(Keywords::of).toList();
    return choices.get(words.indexOf(oneOf(text, words)));
  }

  private static String oneOf(String text, List<String> words) {
    String word = keyword(text, words);
    if (word == null) {
      throw new IllegalArgumentException(Diagnostics.suggest(text, words));
    }
    return word;
  }
}
