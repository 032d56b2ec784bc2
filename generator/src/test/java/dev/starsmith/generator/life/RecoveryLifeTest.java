package dev.starsmith.generator.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.scenario.TestDatabases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** It takes the system properties of {@link Lives}, and does not shrink. */
class RecoveryLifeTest {
  private static final int COUNT = 12;

  @Test
  void noRecoveryBreaksARule() throws SQLException, IOException {
    long first = Long.getLong("life.seed", 1);
    Path folder = Path.of(System.getProperty("life.out", "target/lives"));
    List<Path> failed = new ArrayList<>();
    for (long seed :
        LongStream.range(first, first + Integer.getInteger("life.count", COUNT)).toArray()) {
      Optional<Finding> finding = RecoveryLife.play(TestDatabases.sandbox(), seed);
      if (finding.isPresent()) {
        Path file = Files.createDirectories(folder).resolve("recovery-" + seed + ".yaml");
        failed.add(Files.writeString(file, finding.get().scenario()));
        System.out.printf(
            "%s: %s%n  %s%n  %s%n",
            file, finding.get().rule(), finding.get().detail(), Life.draw(seed).design());
      }
    }
    assertThat(failed).isEmpty();
  }
}
