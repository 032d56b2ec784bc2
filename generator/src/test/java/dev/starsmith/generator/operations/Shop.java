package dev.starsmith.generator.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.jdbc.Literals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** A small warehouse with one table of each kind that keeps history, in a database of its own. */
public record Shop(Workspace database, Compilation compiled) implements AutoCloseable {
  public static final Path MODEL = Path.of("src/test/resources/operations/shop.yaml");

  /** The sources, and no warehouse yet. */
  public static Shop empty() throws SQLException, IOException {
    Workspace database = TestDatabases.fresh();
    database.script("sample", Files.readString(MODEL.resolveSibling("shop.sample.sql")));
    return new Shop(
        database, Compiler.compile(ModelInput.ofFile(MODEL).with(TestDatabases.sets())));
  }

  /** Loaded twice. In between, customer 1 has moved, changed tier and bought again. */
  public static Shop loaded() throws SQLException, IOException {
    Shop shop = empty();
    shop.load("2024-01-02");
    shop.sql(
        "UPDATE src.Customer SET Town = N'Bergen', Tier = 2 WHERE Id = 1;"
            + " INSERT INTO src.Sale VALUES (12, 1, '2024-01-03', 'c');");
    shop.load("2024-01-03");
    return shop;
  }

  public void load(String at) {
    RunResult result = database.run(compiled, "--at", at);
    assertThat(result.exitCode()).as(result.failures()).isZero();
  }

  public void sql(String sql) throws SQLException {
    database.script("test", sql);
  }

  /** Each row of a query, with a bar between its cells. */
  public List<String> rows(String query) throws SQLException {
    return database.session().query(query).stream()
        .map(row -> row.values().stream().map(Literals::plain).collect(Collectors.joining("|")))
        .toList();
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }
}
