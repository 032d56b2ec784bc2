package dev.starsmith.generator.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.runner.jdbc.Session;
import dev.starsmith.sandbox.StatementHook.Outcome;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A recovery that is failed or killed after any of its writes leaves all of its work or none. */
class RecoveryFaultTest {
  private static final String MODEL =
      """
      warehouse: w
      dimensions:
        C: {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: {type: varchar(9), personal: true}}}
      facts:
        S: {kind: transaction, source: {table: src.C}, deletes: remove, grain: Id, columns: {Id: int, At: date}, references: {C: {from: Id, as_of: At}}}
      """;
  private static final Pattern WRITE =
      Pattern.compile("(?s)(INSERT|UPDATE|DELETE|MERGE|COMMIT)\\b(?! INTO #).*");
  private static final String TOWNS =
      "SELECT Town FROM dw.DimC WHERE CKey > 0 ORDER BY Id, ValidFrom";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          EXEC etl.Undo;                | KILL | [Oslo, Rome]
          EXEC etl.Erase N'DimC', N'1'; | KILL | [null, null, Rome]
          EXEC etl.Rebuild N'DimC';     | KILL | [Bodo, Rome]
          EXEC etl.Rebuild N'DimC';     | FAIL | [Bodo, Rome]
          EXEC etl.Preview;             | FAIL | [Oslo, Bern, Rome]
          """)
  void itFinishesOrChangesNothing(String call, Outcome fault, String towns) throws Exception {
    try (Bench bench = Bench.inSandbox(MODEL)) {
      bench.sql(
          "CREATE TABLE src.C (Id int, Town varchar(9), At date); INSERT src.C VALUES (1, 'Oslo', '2023-01-01'), (2, 'Rome', '2023-01-01');");
      bench.load();
      bench.sql("UPDATE src.C SET Town = 'Bern', At = '2023-01-02' WHERE Id = 1;");
      bench.load();
      bench.sql("UPDATE src.C SET Town = 'Bodo' WHERE Id = 1;");
      List<String> before = state(bench);
      int after = 0;
      boolean struck;
      do {
        struck = disturb(bench, call, ++after, fault);
      } while (struck && state(bench).equals(before));
      assertThat(after).isGreaterThan(8);
      assertThat(bench.rows(TOWNS)).hasToString(towns);
      assertThat(bench.rows("EXEC etl.Audit;")).isEmpty();
    }
  }

  private static boolean disturb(Bench bench, String call, int after, Outcome fault)
      throws SQLException {
    AtomicInteger writes = new AtomicInteger();
    try (Session session = bench.workspace.open(bench.workspace.name())) {
      bench
          .server()
          .onStatement(
              statement ->
                  WRITE.matcher(statement.text()).matches() && writes.incrementAndGet() == after
                      ? fault
                      : Outcome.CONTINUE);
      session.execute(call);
    } catch (SQLException e) {
      assertThat(writes).as(e.toString()).hasValueGreaterThanOrEqualTo(after);
    } finally {
      bench.server().onStatement(null);
    }
    return writes.get() >= after;
  }

  private static List<String> state(Bench bench) throws SQLException {
    List<String> rows = new ArrayList<>();
    for (String table :
        List.of(
            "dw.DimC",
            "dw.FactS",
            "etl.JournalDimC",
            "etl.JournalFactS",
            "etl.TableState",
            "etl.Erasure")) {
      rows.addAll(bench.rows("SELECT * FROM " + table).stream().sorted().toList());
    }
    return rows;
  }
}
