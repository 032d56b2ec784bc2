package dev.starsmith.generator.importer;

import com.google.gson.JsonPrimitive;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.read.ModelKeys;
import dev.starsmith.generator.sql.ObjectName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes YAML with comments, which a YAML library's emitter does not lay out readably. */
final class DraftText {
  private static final Pattern PLAIN =
      Pattern.compile("(?i)(?!(null|true|false)$)[\\p{L}_]([\\p{L}\\p{N}_. -]*[\\p{L}\\p{N}_])?");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\u2028\\u2029\\ufeff\\ufffe\\uffff]");

  private final StringBuilder text = new StringBuilder();
  private int decisions;

  /** A text as a YAML value that reads back the same, inside braces too. */
  static String scalar(String value) {
    if (PLAIN.matcher(value).matches()) {
      return value;
    }
    return new JsonPrimitive(printable(value)).toString();
  }

  /** One value, or several in brackets. */
  static String list(List<String> values) {
    String joined = values.stream().map(DraftText::scalar).collect(Collectors.joining(", "));
    return values.size() == 1 ? joined : "[" + joined + "]";
  }

  /** Keys and their finished values, in braces. */
  static String mapping(Map<String, String> entries) {
    return entries.entrySet().stream()
        .map(entry -> entry.getKey() + ": " + entry.getValue())
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** A column: its bare type, or all its keys. */
  static String column(Map<String, String> keys) {
    if (keys.size() == 1) {
      return String.join("", keys.values());
    }
    Map<String, String> quoted = new LinkedHashMap<>(keys);
    quoted.computeIfPresent("type", (unused, type) -> type.contains(",") ? scalar(type) : type);
    return mapping(quoted);
  }

  static String table(ObjectName name) {
    return scalar(name.plain().matches("\\w+\\.\\w+") ? name.plain() : name.toString());
  }

  /** A fact's {@code deletes}, which is asked for unless the user has said. */
  String deletes(LoadRules.@Nullable Deletes stated) {
    return stated == null
        ? decide(2, "`remove` if a deleted source row is cancelled, `keep` if it is purged.")
        : Keywords.of(stated);
  }

  private static String printable(String value) {
    return UNPRINTABLE.matcher(value).replaceAll(" ");
  }

  void line(int depth, String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }

  void comment(int depth, String words) {
    line(depth, "# " + printable(words));
  }

  /** Marks the next line as a guess. */
  void check(int depth, String words) {
    comment(depth, "CHECK: " + words);
  }

  /** Asks the question that the next line leaves open, and gives the value to put there. */
  String decide(int depth, String question) {
    decisions++;
    comment(depth, "DECIDE: " + question);
    return ModelKeys.UNDECIDED;
  }

  int decisions() {
    return decisions;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
