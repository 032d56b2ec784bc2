package dev.starsmith.generator.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.sql.UserSql;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT b.Name AS X FROM s.A a JOIN s.B b ON a.Id = b.Id | s.B.Name
          SELECT X = [Full Name] FROM [s].[A] | s.A.Full Name
          SELECT Name AS X FROM s.A a JOIN s.B b ON a.Id = b.Id | Name
          SELECT a.* FROM s.A a JOIN s.B b ON a.Id = b.Id | s.A.X
          SELECT d.Y AS X FROM (SELECT Z AS Y FROM s.A) AS d | s.A.Z
          WITH c (P, Q) AS (SELECT M, N FROM s.A) SELECT Q AS X FROM c | s.A.N
          WITH c AS (SELECT X FROM s.A UNION ALL SELECT c.X FROM c) SELECT X FROM c | s.A.X
          SELECT X FROM s.A UNION ALL SELECT Y FROM s.B | s.A.X, s.B.Y
          SELECT a.Net + a.Tax AS X FROM s.A a | a.Net + a.Tax
          SELECT Y FROM s.A | ''
          SELECT X FROM FROM | ''
          """)
  void followsAColumnAsFarAsTheQueryShows(String query, String origins) {
    assertThat(String.join(", ", new Lineage(new UserSql(query)).origins("X"))).isEqualTo(origins);
  }
}
