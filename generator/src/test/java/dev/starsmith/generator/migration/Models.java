package dev.starsmith.generator.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Node;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.jdbc.Row;
import java.sql.SQLException;
import java.util.List;

/** What the migration tests share. */
final class Models {
  private Models() {}

  static Compilation compile(String yaml) throws SQLException {
    return Compiler.compile(input(yaml).with(TestDatabases.sets()));
  }

  /** For a test that always runs in the sandbox, whatever server the others use. */
  static Compilation forSqlServer(String yaml) {
    return Compiler.compile(input(yaml));
  }

  private static ModelInput input(String yaml) {
    Node model = Yaml.parse("model.yaml", yaml, new Diagnostics()).orElseThrow();
    return ModelInput.ofNode(model);
  }

  static void load(Workspace database, Compilation model, String... options) {
    RunResult result = database.run(model, options);
    assertThat(result.failures()).isEmpty();
    assertThat(result.exitCode()).isZero();
  }

  static List<String> rows(Workspace database, String query) throws SQLException {
    return database.session().query(query).stream().map(Row::values).map(Object::toString).toList();
  }
}
