package dev.starsmith.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the probe files. Each line is a batch, and a line that starts with {@code =>} gives the
 * outcome of the batch before it. The files in {@code probes/} also run on the server that {@code
 * STARSMITH_TEST_URL} names. A comment marks the batches, or the columns, that are left out on
 * Babelfish because it is known to answer otherwise.
 */
class ProbeTest {
  private static final List<String> PORTABLE =
      List.of("probes/values.sql", "probes/queries.sql", "probes/control.sql");
  private static final Pattern BABELFISH_DIFFERS =
      Pattern.compile("/\\* Babelfish differs(?: in ([\\d, ]+))? \\*/");

  @TestFactory
  Stream<DynamicTest> sandboxGivesTheExpectedAnswers() {
    return Stream.concat(
            PORTABLE.stream(),
            Stream.of(
                "sandbox-only/rules.sql",
                "sandbox-only/collations.sql",
                "sandbox-only/conversions.sql",
                "sandbox-only/batches.sql",
                "sandbox-only/feeds.sql",
                "sandbox-only/placement.sql"))
        .map(
            file ->
                dynamicTest(
                    file,
                    () -> {
                      try (SandboxServer server = Sql.SANDBOX.newServer();
                          Connection connection = Sql.newDatabase(server)) {
                        assertThat(mismatches(file, connection)).isEmpty();
                      }
                    }));
  }

  @Test
  void anotherServerGivesTheSameAnswers() throws Exception {
    String url = System.getenv("STARSMITH_TEST_URL");
    if (url == null) {
      System.out.println(
          "SKIPPED: the probes on another server, because STARSMITH_TEST_URL is not set.");
    }
    Assumptions.assumeTrue(url != null);
    List<String> mismatches = new ArrayList<>();
    for (String file : PORTABLE) {
      String database = "starsmith_probe_" + Long.toHexString(System.nanoTime());
      try (Connection master = DriverManager.getConnection(url)) {
        Sql.run(master, "CREATE DATABASE " + database);
        try (Connection connection =
            DriverManager.getConnection(url + ";databaseName=" + database)) {
          mismatches.addAll(mismatches(file, connection));
          Sql.run(connection, "USE master");
        } finally {
          Sql.run(master, "DROP DATABASE " + database);
        }
      }
    }
    assertThat(mismatches).isEmpty();
  }

  static List<String> lines(String file) throws IOException {
    try (InputStream text = ProbeTest.class.getResourceAsStream("/" + file)) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .toList();
    }
  }

  private static List<String> mismatches(String file, Connection connection)
      throws IOException, SQLException {
    boolean babelfish = Sql.run(connection, "SELECT @@VERSION").contains("Babelfish");
    List<String> lines = lines(file);
    List<String> mismatches = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String sql = lines.get(i);
      String expected =
          i + 1 < lines.size() && lines.get(i + 1).startsWith("=> ")
              ? lines.get(++i).substring(3)
              : "";
      Matcher marker = BABELFISH_DIFFERS.matcher(sql);
      boolean differs = babelfish && marker.lookingAt();
      if (differs) {
        System.out.println("SKIPPED " + (marker.group(1) == null ? "" : "in part ") + sql);
      }
      if (differs && marker.group(1) == null) {
        continue;
      }
      String actual = Sql.outcome(connection, sql);
      if (differs) {
        expected = without(expected, marker.group(1));
        actual = without(actual, marker.group(1));
      }
      if (!actual.equals(expected) && !actual.startsWith(expected + ":")) {
        mismatches.add("\n" + sql + "\n  expected " + expected + "\n  but got  " + actual);
      }
    }
    return mismatches;
  }

  private static String without(String row, String columns) {
    String[] values = row.split("\\|", -1);
    return IntStream.range(0, values.length)
        .filter(i -> !List.of(columns.split(", ")).contains(String.valueOf(i + 1)))
        .mapToObj(i -> values[i])
        .collect(joining("|"));
  }
}
