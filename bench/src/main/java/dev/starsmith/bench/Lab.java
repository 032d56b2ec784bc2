package dev.starsmith.bench;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Node;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.runner.RunResult;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A throw-away database with a model and a table of numbers. */
final class Lab implements AutoCloseable {
  /** The system property that makes every lab print its slow statements. */
  static final String PROFILE = "starsmith.profile";

  final Workspace database;
  private final Map<String, Object> values = new HashMap<>();
  private @Nullable Compilation compilation;

  Lab(Engine engine, int numbers) throws SQLException {
    database = engine.newWorkspace();
    if (Boolean.getBoolean(PROFILE)) {
      database.sandbox().ifPresent(server -> server.onStatement(new Profile()));
    }
    with("numbers", numbers).script("numbers.sql");
  }

  /** Sets what {@code {name}} stands for in scripts. */
  Lab with(String name, Object value) {
    values.put(name, value);
    return this;
  }

  static String resource(String path) {
    try (InputStream text = Objects.requireNonNull(Lab.class.getResourceAsStream("/" + path))) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void script(String path) throws SQLException {
    sql(resource(path));
  }

  void sql(String sql) throws SQLException {
    for (Map.Entry<String, Object> value : values.entrySet()) {
      sql = sql.replace("{" + value.getKey() + "}", value.getValue().toString());
    }
    database.script("the benchmark", sql);
  }

  static List<String> sets(Engine.Kind kind) {
    return kind == Engine.Kind.BABELFISH ? List.of("target=babelfish") : List.of();
  }

  /** Compiles a model, locked to the sources as they are now. */
  void model(String yaml) throws SQLException {
    model(yaml, true);
  }

  void model(String yaml, boolean isLocked) throws SQLException {
    Node model = Yaml.parse("model.yaml", yaml, new Diagnostics()).orElseThrow();
    ModelInput input = ModelInput.ofNode(model).with(sets(database.kind()));
    compilation = Compiler.compile(isLocked ? database.locked(input, Map.of()) : input);
    if (isLocked
        && compilation.files().values().stream()
            .anyMatch(file -> file.contains("types are not locked"))) {
      throw new IllegalStateException("a source could not be locked");
    }
  }

  /** Times a batch. In the sandbox it also counts the batch's work. */
  double seconds(String sql, Effort effort) throws Exception {
    if (!Boolean.getBoolean(PROFILE)) {
      database.sandbox().ifPresent(server -> server.onStatement(effort.afresh()));
    }
    double seconds = Report.seconds(() -> sql(sql));
    if (!Boolean.getBoolean(PROFILE)) {
      database.sandbox().ifPresent(server -> server.onStatement(null));
    }
    return seconds;
  }

  /** One run through the runner, with every check on. */
  RunResult load(String... options) {
    RunResult result = database.run(Objects.requireNonNull(compilation), options);
    if (result.exitCode() != 0) {
      throw new IllegalStateException(result.failures());
    }
    return result;
  }

  /**
   * PostgreSQL under Babelfish keeps no statistics until asked, which SQL Server does by itself.
   */
  void analyze() throws SQLException {
    if (database.kind() == Engine.Kind.BABELFISH) {
      sql("EXEC sp_updatestats;");
    }
  }

  long number(String query) throws SQLException {
    return database.session().query(query).get(0).number(0);
  }

  /** Fails unless two queries give the same rows. */
  void requireSame(String left, String right) throws SQLException {
    String count = "SELECT COUNT_BIG(*) FROM (%s) AS q";
    if (number(count.formatted(left)) != number(count.formatted(right))
        || number(count.formatted(left + " EXCEPT " + right)) > 0) {
      throw new IllegalStateException("these give different rows:\n" + left + "\n" + right);
    }
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }
}
