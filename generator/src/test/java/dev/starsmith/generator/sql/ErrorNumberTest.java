package dev.starsmith.generator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorNumberTest {
  @Test
  void theManualListsExactlyTheseNumbers() throws IOException {
    String manual = Files.readString(Path.of("../docs/operations.md"));
    assertThat(found("(?m)^\\| (5\\d{4}) \\|", manual))
        .containsExactlyElementsOf(
            Stream.of(ErrorNumber.values())
                .map(error -> Integer.toString(error.number()))
                .toList());
  }

  @Test
  void templatesUseEachByItsName() throws IOException {
    Set<String> named = new HashSet<>();
    try (Stream<Path> files = Files.walk(Path.of("../templates"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String template = Files.readString(file);
        assertThat(found("\\b(500\\d\\d)\\b", template)).as(file.toString()).isEmpty();
        named.addAll(found("\\berrors\\.([A-Z_]+)", template));
      }
    }
    assertThat(named)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(ErrorNumber.values()).map(ErrorNumber::name).toList());
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
