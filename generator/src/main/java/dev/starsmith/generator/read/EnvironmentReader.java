package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Environment;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads {@code environments}, and gives each system that they name a stand-in for its database. */
final class EnvironmentReader {
  private final Fields model;
  private final Diagnostics diagnostics;
  private final Map<String, SourceSystem> declared = new LinkedHashMap<>();
  private final Map<String, SourceSystem> bound = new LinkedHashMap<>();
  private final Map<Node.Scalar, Map<String, String>> written = new LinkedHashMap<>();

  EnvironmentReader(Fields model, List<SourceSystem> systems) {
    this.model = model;
    this.diagnostics = model.diagnostics;
    systems.forEach(system -> declared.put(SqlName.fold(system.name()), system));
    for (Node.Entry entry : model.named("environments")) {
      if (model.parse(entry.key(), "the name of an environment", EnvironmentReader::name) != null) {
        written.put(entry.key(), databases(entry));
      }
    }
  }

  private static String name(String text) {
    if (!text.matches("[\\w-]{1,60}")) {
      throw new IllegalArgumentException("it names a file: use letters, digits, _ and -");
    }
    return text;
  }

  private static String database(String text) {
    if (text.matches("(?s).*[\\]'$].*")) {
      throw new IllegalArgumentException("the name of a bound database has no ], ' or $");
    }
    return Fields.checkName(text);
  }

  private Map<String, String> databases(Node.Entry environment) {
    Map<String, String> databases = new HashMap<>();
    for (Node.Entry entry :
        model.named(environment.value(), "environment '" + environment.key().text() + "'")) {
      String name = entry.key().text();
      SourceSystem system = declared.get(SqlName.fold(name));
      if (system == null && !declared.isEmpty()) {
        diagnostics.unknown(
            "unknown-system",
            entry.key().span(),
            "'" + name + "' is not declared under `systems`",
            name,
            declared.values().stream().map(SourceSystem::name).toList());
      } else if (system != null && system.isRemote()) {
        diagnostics.error(
            "conflict",
            entry.key().span(),
            "the system '" + name + "' is remote, so its URL names its database",
            "remove it here");
      } else {
        bound.putIfAbsent(
            SqlName.fold(name), system == null ? new SourceSystem(name, null, false) : system);
        String database =
            Fields.isEmpty(entry.value())
                ? null
                : model.parse(
                    entry.value(), "the database of '" + name + "'", EnvironmentReader::database);
        if (!Fields.isEmpty(entry.value())) {
          databases.put(SqlName.fold(name), Objects.requireNonNullElse(database, ""));
        }
      }
    }
    return databases;
  }

  List<SourceSystem> systems() {
    Map<String, SourceSystem> all = new LinkedHashMap<>(declared);
    bound.forEach(
        (key, system) ->
            all.put(
                key, new SourceSystem(system.name(), SourceSystem.standIn(system.name()), false)));
    return List.copyOf(all.values());
  }

  List<Environment> environments() {
    List<Environment> all = new ArrayList<>();
    written.forEach((name, databases) -> all.add(environment(name.text(), databases, name.span())));
    boolean hasDefaults =
        !bound.isEmpty() && bound.values().stream().allMatch(system -> system.database() != null);
    if (hasDefaults && all.stream().noneMatch(each -> each.name().equals(Environment.DEFAULT))) {
      all.add(environment(Environment.DEFAULT, Map.of(), model.at("systems")));
    }
    return all;
  }

  private Environment environment(String name, Map<String, String> given, Span span) {
    Map<String, String> databases = new LinkedHashMap<>();
    bound.forEach(
        (key, system) -> {
          String database = given.getOrDefault(key, system.database());
          if (database == null) {
            diagnostics.error(
                "missing-key",
                span,
                "environment '" + name + "' needs the database of '" + system.name() + "'",
                "add `" + system.name() + ": DatabaseName`");
          } else {
            databases.put(SourceSystem.standIn(system.name()), database);
          }
        });
    return new Environment(SqlName.fold(name), databases);
  }
}
