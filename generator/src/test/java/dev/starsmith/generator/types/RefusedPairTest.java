package dev.starsmith.generator.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.plan.TypePairs;
import dev.starsmith.generator.read.Diagnostic;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.scenario.TestDatabases;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Every pair of types that does not convert is refused, with a {@code from} that works. */
class RefusedPairTest {
  private static final Pattern CURE = Pattern.compile("`from: (.*?)`");
  private static final String TABLE =
      """
        %s:
          kind: transaction
          source: {table: src.%s}
          grain: Id
          deletes: keep
          columns: {Id: int, %s}
      """;

  /** The source's type and value, the model's type, and what the suggested {@code from} gives. */
  private static final String CURED =
      """
      int|7|varbinary(4)|00000007
      varchar(9)|'A'|varbinary(4)|41
      ntext|N'A'|varbinary(4)|4100
      binary(2)|0x0AFF|int|2815
      binary(2)|0x0AFF|varchar(9)|0x0AFF
      image|0x0AFF|decimal(9,2)|2815
      binary(16)|0xFF19966F868B11D0B42D00C04FC964FF|uniqueidentifier|6F9619FF-8B86-D011-B42D-00C04FC964FF
      date|'2024-03-04'|int|20240304
      date|'2024-03-04'|time|00:00
      time|'12:30'|datetime2|1900-01-01T12:30
      datetime|'2024-03-04T10:11:12'|bigint|20240304
      datetimeoffset|'2024-03-04 23:30 -05:00'|decimal(9,0)|20240304
      time|'00:02:03'|int|123
      decimal(9,0)|20240304|date|2024-03-04
      float|20240304|datetime2|2024-03-04T00:00
      int|123|time|00:02:03
      int|20240304|date|2024-03-04
      float|0.25|varchar(40)|0.25
      money|1.2345|varchar(40)|1.2345
      text|'12'|int|12
      """;

  @Test
  void theCompilerRefusesExactlyThePairsThatTheManualLacks() throws SQLException {
    List<String> declared = new ArrayList<>();
    StringBuilder tables = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (String from : Samples.SOURCES.keySet()) {
      String source = "S" + declared.size();
      declared.add(source + " " + from);
      List<String> columns = new ArrayList<>();
      for (String to : Samples.TARGETS) {
        String name = source + "C" + columns.size();
        columns.add("%s: {type: '%s', from: %s}".formatted(name, to, source));
        if (!Oracle.converts(from, to, true)) {
          expected.add(name);
        }
      }
      tables.append(TABLE.formatted(source, "T", String.join(", ", columns)));
    }
    try (Workspace workspace = TestDatabases.fresh()) {
      workspace.script(
          "source", "CREATE TABLE src.T (Id int, " + String.join(", ", declared) + ");");
      List<String> refused = new ArrayList<>();
      // A few tables at a time, since the compiler stops counting errors at some point.
      for (String table : tables.toString().split("(?m)^(?=  S)")) {
        for (Diagnostic error : errors(workspace.locked(facts(table), Map.of()))) {
          assertThat(error.hint()).containsPattern(CURE);
          refused.add(error.message().substring(0, error.message().indexOf(' ')));
        }
      }
      assertThat(refused).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private static List<Diagnostic> errors(ModelInput input) {
    Diagnostics diagnostics = new Diagnostics();
    assertThatThrownBy(() -> Compiler.plan(input, diagnostics)).isInstanceOf(ModelException.class);
    return diagnostics.sorted().stream().filter(Diagnostic::isError).toList();
  }

  private static ModelInput facts(String tables) throws SQLException {
    return EveryPairTest.model("warehouse: w\nfacts:\n" + tables);
  }

  @Test
  void theSuggestedFromWorksWithAndWithoutALock() throws SQLException {
    List<List<String>> cases = CURED.lines().map(line -> List.of(line.split("\\|"))).toList();
    for (boolean isLocked : List.of(false, true)) {
      try (Workspace workspace = TestDatabases.fresh()) {
        List<String> columns = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<String> declared = new ArrayList<>();
        for (List<String> each : cases) {
          String name = "C" + columns.size();
          names.add(name);
          declared.add(name + " " + each.get(0));
          String cure = TypePairs.rule(kind(each.get(0)), kind(each.get(2))).cureFor(name);
          columns.add("%s: {type: '%s', from: \"%s\"}".formatted(name, each.get(2), cure));
        }
        workspace.script(
            "source",
            "CREATE TABLE src.T (Id int, %s);\nGO\nINSERT src.T VALUES (1, %s);"
                .formatted(
                    String.join(", ", declared),
                    cases.stream().map(each -> each.get(1)).collect(Collectors.joining(", "))));
        ModelInput input = facts(TABLE.formatted("T", "T", String.join(", ", columns)));
        ModelInput model = isLocked ? workspace.locked(input, Map.of()) : input;
        assertThat(workspace.run(Compiler.compile(model)).failures()).isEmpty();
        String query = "SELECT " + String.join(", ", names) + " FROM dw.FactT;";
        List<String> stored = new ArrayList<>();
        for (Object value : workspace.session().query(query).get(0).values()) {
          String text = Oracle.shown(value);
          stored.add(text.contains("e-") ? Oracle.reread(text, 0.0) : text);
        }
        assertThat(stored).isEqualTo(cases.stream().map(each -> each.get(3)).toList());
      }
    }
  }

  private static String kind(String type) {
    return TypePairs.kindOf(type.replaceFirst("\\(.*", ""));
  }
}
