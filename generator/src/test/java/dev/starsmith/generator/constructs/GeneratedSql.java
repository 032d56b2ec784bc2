package dev.starsmith.generator.constructs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.MigrationRefusedException;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.doctor.Doctor;
import dev.starsmith.generator.doctor.Questions;
import dev.starsmith.generator.formats.Format;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Models;
import dev.starsmith.generator.scenario.Scenario;
import dev.starsmith.generator.scenario.ScenarioFiles;
import dev.starsmith.generator.scenario.Step;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the repository's models compile to for SQL Server, in each DML style and format. */
public final class GeneratedSql {

  /**
   * One generated file.
   *
   * @param own the SQL that its model wrote, for which the generator does not answer
   */
  record Script(String place, String text, Set<String> own) {
    Script {
      // SQL Server never runs the branch that describes a remote source on Babelfish.
      text = text.replaceAll("(?s)ELSE\\s+EXEC \\(N'DECLARE @Collation.*?\\n'\\);", "");
    }
  }

  private static final String SIZED = ".*char|.*binary|decimal";

  private final Map<String, Script> byText = new LinkedHashMap<>();

  private GeneratedSql() {}

  /** Each distinct script once. */
  static Collection<Script> all() throws IOException {
    GeneratedSql sql = new GeneratedSql();
    for (Map.Entry<String, List<ModelInput>> history : histories().entrySet()) {
      for (String style : List.of("dml=merge", "dml=separate")) {
        sql.addHistory(history.getKey() + " with " + style, history.getValue(), style);
      }
    }
    return sql.byText.values();
  }

  /** By file, the models that are deployed one after another. */
  public static Map<String, List<ModelInput>> histories() throws IOException {
    Map<String, List<ModelInput>> histories = new LinkedHashMap<>();
    try (Stream<Path> files = Files.list(Path.of("../model"))) {
      Stream.concat(files.sorted(), Stream.of(Models.EVERY_KEY))
          .filter(file -> file.getFileName().toString().matches("[^.]+\\.yaml"))
          .forEach(file -> histories.put(file.toString(), List.of(ModelInput.ofFile(file))));
    }
    histories.put("a column of every type", List.of(everyType()));

    Diagnostics diagnostics = new Diagnostics();
    for (Scenario scenario : ScenarioFiles.read(Path.of("../scenarios"), diagnostics)) {
      histories.put(
          scenario.file().toString(),
          scenario.steps().stream()
              .filter(Step.Model.class::isInstance)
              .map(step -> ((Step.Model) step).input())
              .toList());
    }
    assertThat(diagnostics.hasErrors()).as(diagnostics.toString()).isFalse();
    return histories;
  }

  private static ModelInput everyType() {
    String columns =
        SqlType.names().stream()
            .map(type -> "Of_" + type + ": " + type + (type.matches(SIZED) ? "(9)" : ""))
            .collect(Collectors.joining(", "));
    return Models.input(
        """
        warehouse: w
        dimensions:
          Thing: {source: {table: src.Thing}, key: [Of_int], scd: 2, columns: {%s}}
        """
            .formatted(columns));
  }

  private void addHistory(String name, List<ModelInput> models, String style) {
    Set<String> own = new HashSet<>();
    String manifest = null;
    for (int i = 0; i < models.size(); i++) {
      Compilation model;
      try {
        model = Compiler.compile(models.get(i).with(List.of("target=sqlserver", style)));
      } catch (ModelException e) {
        System.out.println("SKIPPED model " + (i + 1) + " of " + name + ": it does not compile");
        continue;
      }
      collectOwn(model.warehouse().model(), own);
      Map<String, String> files = new TreeMap<>(model.files());
      files.putAll(new Questions(model.warehouse(), Doctor.UNBOUND, null).all());
      for (Format format : Format.values()) {
        files.putAll(format.files(model.renderer()));
      }
      try {
        files.putAll(manifest == null ? Map.of() : Compiler.migrate(manifest, model));
        manifest = Objects.requireNonNull(files.get("manifest.json"));
      } catch (MigrationRefusedException refused) {
        // The scenario expects this, and goes on from the model that is deployed.
      }
      String prefix = name + (models.size() > 1 ? ", model " + (i + 1) : "") + ": ";
      files.forEach(
          (path, text) -> {
            if (path.endsWith(".sql")) {
              byText.putIfAbsent(text, new Script(prefix + path, text, own));
            }
          });
    }
  }

  /** Walks a model's records, so that a new key that holds SQL needs no change here. */
  private static void collectOwn(@Nullable Object part, Set<String> own) {
    if (part instanceof UserSql sql) {
      if (sql.asColumn() == null) {
        own.add(sql.text());
        UserSql tables = sql.commonTables();
        own.addAll(tables == null ? List.of() : List.of(tables.text(), sql.body().text()));
      }
    } else if (part instanceof Collection<?> parts) {
      parts.forEach(each -> collectOwn(each, own));
    } else if (part instanceof Map<?, ?> parts) {
      collectOwn(parts.values(), own);
    } else if (part instanceof Record) {
      for (RecordComponent component : part.getClass().getRecordComponents()) {
        try {
          collectOwn(component.getAccessor().invoke(part), own);
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      }
    }
  }
}
