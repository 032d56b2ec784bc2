package dev.starsmith.generator.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.scenario.TestDatabases;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class LifeTest {

  @Test
  void noLifeBreaksARule() throws SQLException {
    assertThat(Lives.play(TestDatabases.sandbox(), Lives.seeds())).isEmpty();
  }
}
