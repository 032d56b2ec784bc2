package dev.starsmith.generator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectFinderTest {
  private static String objects(String... parts) {
    return ObjectFinder.in(Stream.of(parts).map(UserSql::new).toList()).stream()
        .map(each -> each.plain() + (each.isCall() ? "()" : ""))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT a.X, s.Y FROM s.A AS a JOIN B s ON a.X = s.X, [s].[C D] WITH (NOLOCK, INDEX(1)) | s.A dbo.B s.C D
          WITH c (P, Q) AS (SELECT 1, 2 FROM s.A), d AS (SELECT * FROM c) SELECT * FROM d, s.d | s.A s.d
          WITH a AS (SELECT * FROM b), b AS (SELECT 1 AS X) SELECT * FROM a, b | dbo.b
          SELECT * FROM (s.A a JOIN (SELECT X, Y FROM s.B GROUP BY X, Y) b ON 1 = 1), s.C ORDER BY X, Y | s.A s.B s.C
          SELECT s.Tax(a.X), a.Doc.value('.', 'int'), a.At.STAsText() FROM s.Rows(1, 2) a | s.Tax() s.Rows
          SELECT * FROM s.A a CROSS APPLY a.Doc.nodes('/x') n (c) OUTER APPLY OPENJSON(a.J) j | s.A
          SELECT * FROM s.A FOR SYSTEM_TIME FROM Since TO Until AS a, s.B FOR JSON PATH, ROOT | s.A s.B
          SELECT TRIM('x' FROM a.X), Y FROM s.A a WHERE a.X IS NOT DISTINCT FROM a.Y | s.A
          SELECT * FROM s.A PIVOT (SUM(X) FOR Y IN (p, q)) AS v, (VALUES (1), (2)) w (N) | s.A
          SELECT 'FROM s.A' /* FROM s.B */, [from], t.[join] FROM Erp..C t, sys.objects | Erp.dbo.C
          SELECT * FROM Far.Erp.s.A, #T, @T, CONTAINSTABLE(s.B, X, 'x') | s.B
          DELETE FROM s.A WHERE X IN (SELECT X FROM s.B); INSERT s.C (X) SELECT X FROM s.D | s.B s.D
          DELETE TOP (5) FROM s.A; SELECT TOP (1) X FROM s.B UPDATE s.C SET X = 1, Y = 2 | s.B
          MERGE s.A t USING s.B u ON 1 = 1 WHEN MATCHED THEN UPDATE SET X = 1, Y = 2; | s.B
          """)
  void findsWhatIsRead(String sql, String found) {
    assertThat(objects(sql)).isEqualTo(found);
  }

  @Test
  void anExpressionSeesTheCommonTablesOfItsQuery() {
    assertThat(objects("WITH c AS (SELECT X FROM s.A) SELECT X FROM c", "X IN (SELECT X FROM c)"))
        .isEqualTo("s.A");
  }

  @Test
  void aConditionComparesOnlyItsOwnNames() {
    String where =
        "A = 1 AND NOT (h.B IS NULL OR DATEDIFF(day, X, Y) > 0) AND [C] NOT IN"
            + " (SELECT Z FROM s.T WHERE (W = 1) AND V = 2) AND CURRENT_USER <> N'x' AND D LIKE 'a'";
    assertThat(new UserSql(where).comparedNames()).isEqualTo(List.of("A", "h", "C", "D"));
  }
}
