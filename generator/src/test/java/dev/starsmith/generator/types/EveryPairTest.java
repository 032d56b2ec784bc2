package dev.starsmith.generator.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.generator.types.Samples.Sample;
import dev.starsmith.runner.jdbc.Row;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every pair of types that converts gives the oracle's value, or a bad row where it has none. */
class EveryPairTest {
  private static final int WIDTH = 60;

  /** The first Id of rows that load, that have a bad Gate, that lack a member, and that are bad. */
  private static final int GOOD = 0;

  private static final int GATED = 1000;
  private static final int EARLY = 2000;
  private static final int BAD = 3000;

  private record Pair(String from, String to, boolean isBabelfish) {
    List<Sample> samples(boolean areGood) {
      return Objects.requireNonNull(Samples.SOURCES.get(from)).stream()
          .filter(sample -> (Oracle.convert(sample.value(), to) != null) == areGood)
          // Whether a time fits in so little depends on the engine's spelling.
          .filter(sample -> !(sample.value() instanceof LocalTime && to.endsWith("char(5)")))
          // A varchar of Babelfish holds any character, and loses some only on the way to a client.
          .filter(sample -> !(isBabelfish && Oracle.lacksCharacter(sample.value(), to)))
          // Without a lock, Babelfish widens a real by way of its shortest text.
          .filter(sample -> !(isBabelfish && to.equals("float") && sample.value().equals(3e38f)))
          .toList();
    }

    String about(Sample sample) {
      return "%s '%s' to %s".formatted(from, brief(Oracle.shown(sample.value())), to);
    }
  }

  private record Cell(int column, Sample sample) {}

  /** A table with a column for each of some pairs. Good values share rows, and bad ones do not. */
  private record Sheet(String name, List<Pair> pairs, List<List<Sample>> good, List<Cell> bad) {
    static Sheet of(String name, List<Pair> pairs) {
      List<Cell> bad = new ArrayList<>();
      for (int i = 0; i < pairs.size(); i++) {
        for (Sample sample : pairs.get(i).samples(false)) {
          bad.add(new Cell(i, sample));
        }
      }
      return new Sheet(name, pairs, pairs.stream().map(pair -> pair.samples(true)).toList(), bad);
    }

    int height() {
      return good.stream().mapToInt(List::size).max().orElseThrow();
    }

    String each(IntFunction<String> form) {
      return IntStream.range(0, pairs.size()).mapToObj(form).collect(Collectors.joining(", "));
    }

    String model() {
      return """
            %s:
              kind: transaction
              source: {system: erp, table: src.%<s, changes: {sequence: Id, lookback: 1}}
              grain: Id
              bad_rows: quarantine
              references: {Member: {from: MemberId, missing: fail}}
              columns: {Id: int, Gate: int, %s}
          """
          .formatted(name, each(i -> "C%d: '%s'".formatted(i, pairs.get(i).to)));
    }

    String script() {
      List<String> sql = new ArrayList<>();
      sql.add(
          "CREATE TABLE src.%s (Id int NOT NULL PRIMARY KEY, Gate varchar(9), MemberId int, %s);\nGO"
              .formatted(name, each(i -> "C" + i + " " + pairs.get(i).from)));
      String columns = each(i -> "C" + i);
      for (int i = 0; i < pairs.size(); i++) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < bad.size(); row++) {
          if (bad.get(row).column == i) {
            rows.add("(%d, %s)".formatted(BAD + row, bad.get(row).sample.sql()));
          }
        }
        if (!rows.isEmpty()) {
          sql.add("INSERT src.%s (Id, C%d) VALUES %s;".formatted(name, i, String.join(", ", rows)));
        }
      }
      for (int row = 0; row < height(); row++) {
        int at = row;
        sql.add(
            "INSERT src.%s (Id, %s) VALUES (%d, %s);"
                .formatted(
                    name,
                    columns,
                    GOOD + row,
                    each(i -> at < good.get(i).size() ? good.get(i).get(at).sql() : "NULL")));
      }
      String copy = "INSERT src.%s SELECT Id + %d, %s, %s FROM src.%1$s WHERE Id < %d;";
      sql.add(copy.formatted(name, GATED, "'shut', NULL", columns, GATED));
      sql.add(copy.formatted(name, EARLY, "NULL, 1", columns, GATED));
      // The feed moves past all the others, so that only a retry can bring them.
      sql.add("INSERT src.%s (Id) VALUES (1000000);".formatted(name));
      return String.join("\n", sql);
    }
  }

  private final Set<String> faults = new TreeSet<>();

  @ParameterizedTest(name = "locked {0}, remote {1}")
  @CsvSource({"true, false", "false, true"})
  void aValueArrivesRightOrItsRowIsBad(boolean isLocked, boolean isRemote) throws SQLException {
    List<Sheet> sheets = sheets(isLocked);
    try (Workspace workspace = TestDatabases.fresh()) {
      workspace.script("members", "CREATE TABLE src.Member (MemberId int);");
      for (Sheet sheet : sheets) {
        workspace.script(sheet.name, sheet.script());
      }
      ModelInput input =
          model(
              """
              warehouse: w
              systems: {erp: {remote: %s}}
              dimensions:
                Member: {source: {table: src.Member}, key: MemberId, scd: 1, columns: {MemberId: int}}
              facts:
              %s"""
                  .formatted(
                      isRemote, sheets.stream().map(Sheet::model).collect(Collectors.joining())));
      Compilation compiled = Compiler.compile(isLocked ? workspace.locked(input, Map.of()) : input);
      assertThat(workspace.run(compiled).failures()).isEmpty();

      workspace.script(
          "retry",
          """
          INSERT src.Member VALUES (1);
          UPDATE etl.Reject SET RowData = REPLACE(RowData COLLATE Latin1_General_100_BIN2, N'"shut"', N'"1"')
          WHERE Reason LIKE N'Gate %';
          UPDATE etl.Reject SET Status = 'retry';
          """);
      assertThat(workspace.run(compiled).failures()).isEmpty();

      for (Sheet sheet : sheets) {
        compare(workspace, sheet);
      }
      assertThat(String.join("\n", faults)).isEmpty();

      workspace.script("good", onlyGood(sheets));
      assertThat(workspace.run(compiled, "--resync").failures()).isEmpty();
      String changed =
          """
          SELECT TableName FROM etl.LoadLog WHERE RunId = (SELECT MAX(RunId) FROM etl.LoadLog)
          AND RowsInserted + RowsUpdated + RowsDeleted > 0;
          """;
      assertThat(workspace.session().query(changed)).isEmpty();
    }
  }

  private static String onlyGood(List<Sheet> sheets) {
    return sheets.stream()
        .map(sheet -> "DELETE src.%s WHERE Id >= %d;".formatted(sheet.name, GATED))
        .collect(Collectors.joining("\n"));
  }

  static ModelInput model(String yaml) throws SQLException {
    return ModelInput.ofNode(Yaml.parse("m.yaml", yaml, new Diagnostics()).orElseThrow())
        .with(TestDatabases.sets());
  }

  private static List<Sheet> sheets(boolean isLocked) throws SQLException {
    boolean isBabelfish = !TestDatabases.sets().isEmpty();
    List<Pair> pairs = new ArrayList<>();
    for (String from : Samples.SOURCES.keySet()) {
      Samples.TARGETS.stream()
          .filter(to -> Oracle.converts(from, to, isLocked))
          .forEach(to -> pairs.add(new Pair(from, to, isBabelfish)));
    }
    List<Sheet> sheets = new ArrayList<>();
    for (int first = 0; first < pairs.size(); first += WIDTH) {
      sheets.add(
          Sheet.of("T" + first, pairs.subList(first, Math.min(first + WIDTH, pairs.size()))));
    }
    return sheets;
  }

  private void compare(Workspace workspace, Sheet sheet) throws SQLException {
    Map<Long, Row> loaded = new HashMap<>();
    String rows = "SELECT %s, Id FROM dw.Fact%s;".formatted(sheet.each(i -> "C" + i), sheet.name);
    workspace.session().query(rows).forEach(row -> loaded.put(row.number(sheet.pairs.size()), row));
    Map<String, String> reasons = new HashMap<>();
    String rejects =
        "SELECT BusinessKey, Reason FROM etl.Reject WHERE Status = 'open' AND TableName = N'Fact%s';";
    workspace
        .session()
        .query(rejects.formatted(sheet.name))
        .forEach(row -> reasons.put(row.text(0), row.text(1)));

    for (int column = 0; column < sheet.pairs.size(); column++) {
      Pair pair = sheet.pairs.get(column);
      for (int at = 0; at < sheet.height(); at++) {
        List<Sample> good = sheet.good.get(column);
        Sample sample = at < good.size() ? good.get(at) : null;
        for (int first : List.of(GOOD, GATED, EARLY)) {
          Row row = loaded.get((long) first + at);
          String reason = reasons.get(String.valueOf(first + at));
          String fault = null;
          if (row != null) {
            fault = difference(pair, sample, row.values().get(column));
          } else if (reason == null || !reason.matches(".*C\\d.*") || names(reason, column)) {
            fault = "did not load: " + reason;
          }
          if (fault != null) {
            String what = sample == null ? "NULL as " + pair : pair.about(sample);
            faults.add(what + (first == GOOD ? " " : ", retried from " + first + ", ") + fault);
            break;
          }
        }
      }
    }
    for (int at = 0; at < sheet.bad.size(); at++) {
      Cell cell = sheet.bad.get(at);
      Row row = loaded.get((long) BAD + at);
      String reason = reasons.getOrDefault(String.valueOf(BAD + at), "");
      if (row != null || !names(reason, cell.column)) {
        String got = row == null ? reason : Oracle.shown(row.values().get(cell.column));
        faults.add(sheet.pairs.get(cell.column).about(cell.sample) + " is bad, but: " + brief(got));
      }
    }
  }

  private static boolean names(String reason, int column) {
    return reason.matches(".*\\bC" + column + "\\b.*");
  }

  private static @Nullable String difference(
      Pair pair, @Nullable Sample sample, @Nullable Object stored) {
    String expected = Oracle.shown(sample == null ? null : Oracle.convert(sample.value(), pair.to));
    String actual = Oracle.shown(stored);
    if (sample != null && Oracle.isText(pair.to)) {
      expected = Oracle.reread(expected, sample.value());
      actual = Oracle.reread(actual, sample.value());
    }
    return expected.equals(actual) ? null : "is " + brief(actual) + ", not " + brief(expected);
  }

  private static String brief(String text) {
    return text.length() > 50 ? text.substring(0, 47) + "..." : text;
  }
}
