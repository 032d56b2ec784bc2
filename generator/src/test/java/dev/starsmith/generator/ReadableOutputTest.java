package dev.starsmith.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example loads stay short and narrow enough for a DBA to read. */
class ReadableOutputTest {
  private static final Path OUTPUT = Path.of("../output");

  @ParameterizedTest
  @ValueSource(strings = {"LoadDimCustomer", "LoadFactSales"})
  void retailLoadsAreShort(String load) throws IOException {
    assertThat(Files.readAllLines(OUTPUT.resolve("retail/procedures/" + load + ".sql")))
        .hasSizeLessThanOrEqualTo(170);
  }

  @Test
  void noLineOfALoadIsWide() throws IOException {
    List<Path> loads;
    try (Stream<Path> files = Files.walk(OUTPUT)) {
      loads = files.filter(file -> file.getFileName().toString().startsWith("Load")).toList();
    }
    assertThat(loads).isNotEmpty();
    for (Path load : loads) {
      assertThat(Files.readAllLines(load))
          .as(load.toString())
          .allMatch(line -> line.length() <= 120);
    }
  }

  @Test
  void theManualFollowsTheLoadInItsOrder() throws IOException {
    String load = Files.readString(OUTPUT.resolve("retail/procedures/LoadDimCustomer.sql"));
    List<String> quoted =
        Files.readAllLines(Path.of("../docs/reading-a-load.md")).stream()
            .filter(line -> line.startsWith("| `"))
            .map(line -> line.split("`", -1)[1])
            .toList();

    assertThat(quoted).isNotEmpty();
    assertThat(load).containsSubsequence(quoted);
  }
}
