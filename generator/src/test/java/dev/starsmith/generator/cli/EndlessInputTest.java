package dev.starsmith.generator.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Size limits hold for input that reports no size and never ends. */
class EndlessInputTest {

  private static final Path ENDLESS = Path.of("/dev/zero");

  @BeforeEach
  void needsTheDevice() {
    if (!Files.exists(ENDLESS)) {
      String reason = "SKIPPED EndlessInputTest: there is no " + ENDLESS;
      System.out.println(reason);
      Assumptions.abort(reason);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "validate, 32",
    "test, 32",
    "migrate ../model/retail.yaml --from, 32",
    "import, 64",
  })
  void aFileOnTheCommandLine(String command, int megabytes) {
    Call call = Call.of((Object[]) (command + " " + ENDLESS).split(" "));
    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).contains("larger than " + megabytes + " MB");
  }

  @Test
  void anIncludedFile(@TempDir Path folder) throws IOException {
    Files.createSymbolicLink(folder.resolve("part.yaml"), ENDLESS);
    Path model = Files.writeString(folder.resolve("w.yaml"), "warehouse: w\ninclude: part.yaml\n");
    assertThat(Call.of("validate", model).err()).contains("larger than 32 MB together");
  }
}
