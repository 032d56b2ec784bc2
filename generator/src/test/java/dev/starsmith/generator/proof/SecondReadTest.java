package dev.starsmith.generator.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.sandbox.StatementHook.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A scan that misses a moving row, or reads it twice, neither deletes it nor calls it bad. */
class SecondReadTest {
  private static final String MODEL =
      """
      warehouse: w
      systems: {erp: {remote: true}, near: {database: Erp}}
      dimensions:
        T: {source: {%s}, key: Code, scd: 2, columns: {Code: varchar(5), V: int}}
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "system: near, table: dbo.A",
        "system: near, query: SELECT * FROM dbo.A",
        "system: erp, table: dbo.A",
        "system: near, table: dbo.A, changes: {watermark: M}",
        "system: erp, table: dbo.A, changes: {watermark: M}"
      })
  void theSecondAnswerCounts(String source) throws Exception {
    try (Bench bench = loaded(source)) {
      bench.sql(
          "DELETE Erp.dbo.A WHERE Code IN ('b', 'd'); INSERT Erp.dbo.A VALUES ('c', 9, NULL);");
      AtomicInteger scans =
          afterTheScan(
              bench,
              "INSERT dbo.A VALUES ('b', 2, NULL); DELETE dbo.A WHERE Code = 'c' AND V = 3;");

      bench.load("--resync");

      assertThat(scans).hasValue(2);
      assertThat(
              bench.rows(
                  "SELECT Code, V, IsDeleted FROM dw.DimT WHERE TKey > 0 ORDER BY Code, ValidFrom"))
          .containsExactly("a|1|0", "b|2|0", "c|3|0", "c|9|0", "d|4|0", "d|4|1");
      assertThat(bench.rows("SELECT Status FROM etl.LoadLog"))
          .containsExactly("succeeded", "succeeded");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"system: near, query: SELECT * FROM dbo.A", "system: erp, table: dbo.A"})
  void aSnapshotIsReadOnce(String source) throws Exception {
    try (Bench bench = loaded(source)) {
      bench.sql(
          "ALTER DATABASE Erp SET READ_COMMITTED_SNAPSHOT ON;\nGO\nDELETE Erp.dbo.A WHERE Code = 'd';");
      AtomicInteger scans = afterTheScan(bench, "SELECT 1;");

      bench.load();

      assertThat(scans).hasValue(1);
      assertThat(bench.rows("SELECT Code FROM dw.DimT WHERE IsDeleted = 1")).containsExactly("d");
    }
  }

  private static Bench loaded(String source) throws Exception {
    Bench bench = Bench.inSandbox(MODEL.formatted(source));
    bench.sql(
        """
        CREATE DATABASE Erp;
        GO
        CREATE TABLE Erp.dbo.A (Code varchar(5), V int, M datetime2);
        INSERT Erp.dbo.A (Code, V) VALUES ('a', 1), ('b', 2), ('c', 3), ('d', 4);
        """);
    bench.load();
    return bench;
  }

  /**
   * Changes the source once its rows have been landed, and counts the statements that land them.
   */
  private static AtomicInteger afterTheScan(Bench bench, String change) {
    AtomicInteger scans = new AtomicInteger();
    bench
        .server()
        .onStatement(
            statement -> {
              boolean lands =
                  !statement.text().startsWith("SET")
                      && statement.text().contains("_Problem")
                      && statement.text().matches("(?s).*dbo]?\\.\\[?A.*");
              if (lands && scans.incrementAndGet() == 1) {
                try (Connection other =
                    DriverManager.getConnection(bench.server().url() + ";databaseName=Erp")) {
                  other.createStatement().execute(change);
                }
              }
              return Outcome.CONTINUE;
            });
    return scans;
  }
}
