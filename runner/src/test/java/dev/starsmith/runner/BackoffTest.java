package dev.starsmith.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BackoffTest {

  private static List<Long> pauses(SQLException cause, String... args) {
    RunOptions options = RunOptions.parse(args);
    return IntStream.rangeClosed(1, options.retries)
        .mapToObj(retry -> Backoff.before(retry, cause, options).toMillis())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"S0001, 40613", "S0001, 40197", "S0001, 40501", "08S01, 0"})
  void outlastsADatabaseThatTakesAMinuteToWake(String state, int number) {
    assertThat(pauses(new SQLException("Away.", state, number)))
        .containsExactly(5_000L, 20_000L, 60_000L);
  }

  @ParameterizedTest
  @ValueSource(ints = {1205, 1222, 3960, 50012})
  void isQuickAfterAConflict(int number) {
    assertThat(pauses(new SQLException("Lost.", "40001", number)))
        .containsExactly(500L, 1_000L, 2_000L);
  }

  @Test
  void growsToAMinuteAndNoFurther() {
    SQLException away = new SQLException("Away.", "08S01");
    assertThat(pauses(away, "--retries", "2000", "--retry-wait", "1"))
        .startsWith(1_000L, 4_000L, 16_000L, 60_000L)
        .endsWith(60_000L);
    assertThat(pauses(away, "--retry-wait", "90")).containsOnly(90_000L);
    assertThat(pauses(away, "--retries", "2000", "--retry-wait", "0")).containsOnly(0L);
  }
}
