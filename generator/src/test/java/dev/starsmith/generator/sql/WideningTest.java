package dev.starsmith.generator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WideningTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int           | bigint        | true
          bigint        | int           | false
          int           | decimal(10,0) | true
          int           | decimal(11,2) | false
          decimal(2,0)  | tinyint       | false
          decimal(9,0)  | int           | true
          decimal(10,0) | int           | false
          decimal(9,2)  | decimal(11,4) | true
          decimal(9,2)  | decimal(9,4)  | false
          money         | decimal(19,4) | true
          money         | decimal(19,2) | false
          int           | float         | false
          real          | float         | true
          varchar(10)   | nvarchar(10)  | true
          nvarchar(10)  | varchar(100)  | false
          varchar(10)   | varchar(max)  | true
          varchar(max)  | varchar(8000) | false
          char(5)       | varchar(10)   | false
          binary(4)     | binary(8)     | false
          date          | datetime2(0)  | true
          datetime      | datetime2(3)  | false
          datetime2(3)  | datetime2     | true
          datetime2     | datetimeoffset | false
          """)
  void aTypeIsWiderIfEveryStoredValueStaysAsItIs(String from, String to, boolean isSafe) {
    assertThat(Widening.isSafe(SqlType.parse(from), SqlType.parse(to))).isEqualTo(isSafe);
  }
}
