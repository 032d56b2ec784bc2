package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.sql.SqlType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a lock file. */
public final class LockReader {
  private final Diagnostics diagnostics;

  private LockReader(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** The lock of a model, if it has one that can be read. */
  public static Optional<Lock> read(ModelInput input, Diagnostics diagnostics) {
    Path file = input.lockFile();
    String text = input.lockText();
    int errors = diagnostics.errorCount();
    Optional<Node> document =
        text != null
            ? Yaml.parse("the lock", text, diagnostics)
            : file != null && Files.exists(file) ? Yaml.read(file, diagnostics) : Optional.empty();
    Optional<Lock> lock = document.map(new LockReader(diagnostics)::lock);
    if (diagnostics.errorCount() == errors) {
      return lock;
    }
    Span start = new Span(file == null ? "the lock" : file.toString(), "", 1, 1, 0);
    diagnostics.note(
        "bad-lock",
        document.map(Node::span).orElse(start),
        "the lock is damaged",
        "`starsmith lock` writes it anew");
    return Optional.empty();
  }

  private Lock lock(Node document) {
    Fields fields = fields(document, "the lock", "engine", "collation", "tables");
    fields.require("engine", "write `sqlserver` or `babelfish`");
    Map<String, Lock.Entry> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Node.Entry table : fields.named("tables")) {
      tables.put(table.key().text(), entry(table));
    }
    return new Lock(
        fields.choice("engine", Model.Engine.SQLSERVER),
        fields.value("collation", Fields::checkName, ""),
        tables);
  }

  private Lock.Entry entry(Node.Entry table) {
    Fields fields =
        fields(
            table.value(),
            "the lock of '" + table.key().text() + "'",
            "source",
            "values",
            "unique");
    fields.require("source", "name what was described");
    Map<String, SourceType> values = new LinkedHashMap<>();
    for (Node item : fields.items("values")) {
      Fields value = fields(item, "a locked value", "from", "type", "nullable", "collation");
      value.require("from", "give the expression that reads it");
      value.require("type", "give its type in the source");
      boolean isNullable = value.flag("nullable");
      String collation = value.name("collation");
      String from = value.text("from");
      SourceType type = value.value("type", text -> type(text, isNullable, collation));
      if (from != null && type != null && values.put(from, type) != null) {
        diagnostics.error("duplicate", item.span(), from + " is locked twice", null);
      }
    }
    List<List<String>> keys = new ArrayList<>();
    for (Node key : fields.items("unique")) {
      List<String> columns = new ArrayList<>();
      for (Node column : Fields.itemsOf(key)) {
        Optional.ofNullable(fields.parse(column, "a column of a unique key", name -> name))
            .ifPresent(columns::add);
      }
      if (Fields.itemsOf(key).isEmpty()) {
        diagnostics.error("bad-value", key.span(), "a unique key needs a column", null);
      }
      keys.add(columns);
    }
    return new Lock.Entry(fields.value("source", text -> text, ""), values, keys);
  }

  private static SourceType type(String text, boolean isNullable, @Nullable String collation) {
    try {
      return SourceType.of(text, isNullable, collation);
    } catch (SqlType.UnknownType e) {
      throw new IllegalArgumentException(Diagnostics.suggest(text, SqlType.names()), e);
    }
  }

  private Fields fields(Node node, String owner, String... keys) {
    return new Fields(node, List.of(keys), owner, node.span(), diagnostics);
  }
}
