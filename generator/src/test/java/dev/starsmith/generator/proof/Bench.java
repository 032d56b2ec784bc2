package dev.starsmith.generator.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.ChangeCapture;
import dev.starsmith.generator.engine.CompiledScripts;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.Reporter;
import dev.starsmith.runner.Run;
import dev.starsmith.runner.RunOptions;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.sandbox.SandboxServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A compiled model and a database to load. A remote system {@code erp} is the database Erp. */
final class Bench implements AutoCloseable {
  final Workspace workspace;
  final Compilation compilation;
  final ChangeCapture capture;

  private Bench(Engine engine, String model, List<String> sets) throws SQLException, IOException {
    Path file = Files.createTempFile("model", ".yaml");
    try {
      Files.writeString(file, model);
      compilation = Compiler.compile(ModelInput.ofFile(file).with(sets));
    } finally {
      Files.delete(file);
    }
    workspace = engine.newWorkspace();
    capture = new ChangeCapture(workspace);
  }

  static Bench inSandbox(String model) throws SQLException, IOException {
    return new Bench(TestDatabases.sandbox(), model, List.of());
  }

  static Bench onAnyEngine(String model) throws SQLException, IOException {
    return new Bench(TestDatabases.engine(), model, TestDatabases.sets());
  }

  SandboxServer server() {
    return workspace.sandbox().orElseThrow();
  }

  void sql(String script) throws SQLException {
    workspace.script("test", script);
  }

  /** Runs the generated script that turns on a system's feeds. */
  void setUpFeeds(String system, String database) throws SQLException {
    sql("USE " + database + ";\nGO\n" + compilation.files().get("sources/" + system + ".sql"));
  }

  RunResult run(String... options) {
    return new Run(
            compilation.plan(),
            new CompiledScripts(compilation),
            workspace.servers(Map.of("erp", "Erp")),
            RunOptions.parse(options),
            Reporter.SILENT)
        .execute();
  }

  void load(String... options) {
    RunResult result = run(options);
    assertThat(result.exitCode()).as(result.failures()).isZero();
  }

  /** Each row as its cells between bars. */
  List<String> rows(String query) throws SQLException {
    return workspace.session().query(query).stream().map(Bench::line).toList();
  }

  static String line(Row row) {
    return row.values().stream().map(Bench::cell).collect(Collectors.joining("|"));
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag ? "1" : "0";
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }

  @Override
  public void close() throws SQLException {
    workspace.close();
  }
}
