package dev.starsmith.generator.lock;

import com.google.gson.JsonPrimitive;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.read.ModelKeys;
import dev.starsmith.generator.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes a lock as YAML, a line for each value, in an order that the model's own cannot change. */
public final class LockText {
  private LockText() {}

  public static String of(Lock lock) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "# What the model's sources hold. `starsmith lock` writes this file: commit it with the model.");
    lines.add("engine: " + Keywords.of(lock.engine()));
    if (!lock.collation().isEmpty()) {
      lines.add("collation: " + scalar(lock.collation()));
    }
    lines.add("tables:");
    new TreeMap<>(lock.tables()).forEach((name, entry) -> add(name, entry, lines));
    return String.join("\n", lines) + "\n";
  }

  private static void add(String name, Lock.Entry entry, List<String> lines) {
    lines.add("  " + scalar(name) + ":");
    lines.add("    source: " + scalar(entry.source()));
    lines.add("    values:");
    new TreeMap<>(entry.values()).forEach((from, type) -> lines.add(value(from, type)));
    if (!entry.uniqueKeys().isEmpty()) {
      lines.add("    unique:");
      entry.uniqueKeys().stream()
          .map(
              key ->
                  key.stream()
                      .sorted()
                      .map(LockText::scalar)
                      .collect(Collectors.joining(", ", "      - [", "]")))
          .distinct()
          .sorted()
          .forEach(lines::add);
    }
  }

  private static String value(String from, SourceType type) {
    String collation = type.collation();
    return "      - {from: %s, type: %s%s%s}"
        .formatted(
            scalar(spelled(from)),
            scalar(type.written()),
            type.isNullable() ? ", nullable: true" : "",
            collation == null ? "" : ", collation: " + scalar(collation));
  }

  /** An expression as a lock spells it. */
  static String spelled(String from) {
    return from.replace(SqlText.FIXED_BREAK, '\n');
  }

  private static String scalar(String text) {
    boolean isPlain =
        text.matches("[A-Za-z]([\\w.() ]*[\\w)])?")
            && !text.matches("(?i)null|" + ModelKeys.UNDECIDED);
    return isPlain ? text : new JsonPrimitive(text).toString();
  }
}
