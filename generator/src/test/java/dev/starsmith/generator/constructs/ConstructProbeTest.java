package dev.starsmith.generator.constructs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.jdbc.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the catalogue's probes, each file in a database of its own. */
class ConstructProbeTest {

  @TestFactory
  Stream<DynamicTest> theSandboxGivesTheRecordedAnswers() throws IOException {
    return files()
        .map(
            file ->
                dynamicTest(
                    file.get(0).file().toString(),
                    () -> assertThat(mismatches(TestDatabases.sandbox(), file)).isEmpty()));
  }

  @Test
  void sqlServerGivesTheRecordedAnswers() throws IOException, SQLException {
    TestDatabases.assumeServer("the catalogue's probes on SQL Server");
    Engine server = TestDatabases.engine();
    if (server.kind() == Engine.Kind.BABELFISH) {
      String reason = "SKIPPED the catalogue's probes: they are of `target: sqlserver`";
      System.out.println(reason);
      Assumptions.abort(reason);
    }
    List<String> mismatches = new ArrayList<>();
    for (List<Entry> file : files().toList()) {
      mismatches.addAll(mismatches(server, file));
    }
    assertThat(mismatches).isEmpty();
  }

  private static Stream<List<Entry>> files() throws IOException {
    return Entry.all().stream()
        .collect(groupingBy(Entry::file, TreeMap::new, toList()))
        .values()
        .stream();
  }

  private static List<String> mismatches(Engine engine, List<Entry> file) throws SQLException {
    List<String> mismatches = new ArrayList<>();
    try (Workspace database = engine.newWorkspace()) {
      for (Entry entry : file) {
        for (Entry.Batch batch : entry.batches()) {
          String actual = outcome(database.session(), batch.sql());
          if (!actual.equals(batch.expected()) && !actual.startsWith(batch.expected() + ":")) {
            mismatches.add(
                "\n%s: %s\n  expected %s\n  but got  %s"
                    .formatted(entry.place(), batch.sql(), batch.expected(), actual));
          }
        }
      }
    }
    return mismatches;
  }

  /** All rows, with bars between values and semicolons between rows, or else the error. */
  private static String outcome(Session session, String sql) {
    StringJoiner text = new StringJoiner("; ");
    try {
      session.execute(
          sql,
          (index, rows) -> {
            while (rows.next()) {
              StringJoiner row = new StringJoiner("|");
              for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                row.add(Objects.toString(rows.getString(i), "NULL"));
              }
              text.add(row.toString());
            }
          });
      return text.toString();
    } catch (SQLException e) {
      return "error " + e.getErrorCode() + ": " + e.getMessage();
    }
  }
}
