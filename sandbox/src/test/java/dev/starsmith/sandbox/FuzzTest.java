package dev.starsmith.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Parser;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damaged T-SQL gets a T-SQL error or a refusal, and never any other exception. */
class FuzzTest {
  private static final List<String> NOISE =
      List.of(
          "'",
          "[",
          "]",
          "\"",
          "/*",
          "*/",
          "--",
          "(",
          ")",
          ",",
          ".",
          ";",
          "0x",
          "1e",
          "$",
          "@",
          "N'",
          "\\\n",
          "\0",
          "😀",
          "99999999999999999999",
          "NULL",
          "*",
          "DEFAULT");

  private static List<String> corpus() throws IOException {
    List<String> corpus = new ArrayList<>();
    for (String file :
        List.of(
            "probes/values.sql",
            "probes/queries.sql",
            "probes/control.sql",
            "sandbox-only/rules.sql",
            "sandbox-only/collations.sql",
            "sandbox-only/conversions.sql",
            "sandbox-only/feeds.sql")) {
      ProbeTest.lines(file).stream().filter(line -> !line.startsWith("=>")).forEach(corpus::add);
    }
    return corpus;
  }

  private static List<String> pieces(String sql) {
    return new ArrayList<>(List.of(sql.split("(?<=[ (,])|(?=[),])")));
  }

  private static String mutant(List<String> corpus, Random random) {
    List<String> pieces = pieces(corpus.get(random.nextInt(corpus.size())));
    List<String> donor = pieces(corpus.get(random.nextInt(corpus.size())));
    for (int edits = 1 + random.nextInt(2); edits > 0 && !pieces.isEmpty(); edits--) {
      int at = random.nextInt(pieces.size());
      switch (random.nextInt(5)) {
        case 0 -> pieces.remove(at);
        case 1 -> pieces.set(at, NOISE.get(random.nextInt(NOISE.size())));
        case 2 -> pieces.subList(at, pieces.size()).clear();
        case 3 -> pieces.add(at, donor.get(random.nextInt(donor.size())));
        default -> pieces.set(at, donor.get(random.nextInt(donor.size())));
      }
    }
    return String.join("", pieces);
  }

  @Test
  void parserReportsOnlyCleanErrors() throws IOException {
    List<String> corpus = corpus();
    Random random = new Random(1);
    int rejected = 0;
    for (int i = 0; i < 30_000; i++) {
      String sql = mutant(corpus, random);
      try {
        Parser.batch(sql, i % 2 == 0, Set.of());
      } catch (SqlError | Refusal clean) {
        rejected++;
      } catch (RuntimeException e) {
        throw new AssertionError(sql, e);
      }
    }
    assertThat(rejected).isBetween(10_000, 29_000);
  }

  @Test
  void binderReportsOnlyCleanErrors() throws Exception {
    List<String> corpus =
        corpus().stream()
            .filter(sql -> !sql.contains("WHILE") && !sql.contains("MAXRECURSION"))
            .toList();
    Random random = new Random(2);
    List<String> crashes = new ArrayList<>();
    try (SandboxServer server = Sql.SANDBOX.newServer();
        Connection connection = Sql.newDatabase(server)) {
      corpus.stream()
          .filter(sql -> sql.startsWith("CREATE TABLE"))
          .forEach(sql -> Sql.outcome(connection, sql));
      for (int i = 0; i < Integer.getInteger("fuzz.rounds", 3000); i++) {
        String sql = mutant(corpus, random);
        try {
          Sql.outcome(connection, sql);
        } catch (RuntimeException e) {
          crashes.add(sql + ": " + e + " at " + e.getStackTrace()[0]);
        }
      }
    }
    assertThat(crashes).isEmpty();
  }

  @Test
  void deepNestingIsRefused() {
    for (String sql :
        List.of(
            "SELECT " + "(".repeat(5000) + "1",
            "SELECT " + "- ".repeat(5000) + "1",
            "BEGIN ".repeat(5000),
            "IF " + "NOT ".repeat(5000),
            "SELECT 1 FROM " + "(SELECT 1 FROM ".repeat(5000),
            "SELECT 1 FROM a " + "JOIN a ".repeat(5000))) {
      assertThatThrownBy(() -> Parser.batch(sql, true, Set.of()))
          .isInstanceOf(SqlError.class)
          .hasMessageContaining("nested too deeply");
    }
  }

  /** Every conversion is either one that T-SQL forbids, or refused by name, or never fails. */
  @Test
  void tryCastNeverFailsBetweenAnyTwoTypes() throws SQLException {
    Map<String, String> samples = new LinkedHashMap<>();
    Stream.of(
            "bit",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "decimal(5,2)",
            "numeric(38,0)",
            "money",
            "smallmoney",
            "float",
            "real",
            "binary(2)",
            "varbinary(max)")
        .forEach(type -> samples.put(type, type.contains("binary") ? "0x4142" : "200"));
    Stream.of(
            "date",
            "time(3)",
            "datetime",
            "smalldatetime",
            "datetime2(0)",
            "datetime2",
            "datetimeoffset(3)",
            "char(3)",
            "varchar(30)",
            "nchar(40)",
            "nvarchar(max)")
        .forEach(type -> samples.put(type, "'2024-02-29 23:59:59.997'"));
    samples.put("uniqueidentifier", "'6f9619ff-8b86-d011-b42d-00c04fc964ff'");
    List<String> failures = new ArrayList<>();
    try (SandboxServer server = Sql.SANDBOX.newServer();
        Connection connection = Sql.newDatabase(server)) {
      samples.forEach(
          (from, sample) ->
              samples
                  .keySet()
                  .forEach(
                      to -> {
                        String fromRow =
                            Sql.outcome(
                                connection,
                                "SELECT TRY_CAST(x AS "
                                    + to
                                    + ") FROM (SELECT CAST("
                                    + sample
                                    + " AS "
                                    + from
                                    + ") AS x) AS t");
                        String constant =
                            Sql.outcome(
                                connection,
                                "SELECT TRY_CAST(CAST("
                                    + sample
                                    + " AS "
                                    + from
                                    + ") AS "
                                    + to
                                    + ")");
                        if (!fromRow.equals(constant)
                            || fromRow.contains("PostgreSQL")
                            || (fromRow.startsWith("error") && !fromRow.startsWith("error 529"))) {
                          failures.add(
                              "\n" + from + " to " + to + ": " + fromRow + " / " + constant);
                        }
                      }));
    }
    assertThat(failures).isEmpty();
  }
}
