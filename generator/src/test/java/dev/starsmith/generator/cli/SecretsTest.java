package dev.starsmith.generator.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command repeats a password. Each of these URLs is refused before any connection. */
class SecretsTest {

  private static final String MODEL = "../model/retail.yaml";
  private static final List<String> URLS =
      List.of(
          "jdbc:sqlserver://127.0.0.1:1?user=u&password=hush",
          "127.0.0.1:1?user=u&PWD=hush",
          "Server=127.0.0.1;Password = {hush}",
          "mssql://u:hush@127.0.0.1",
          "u:hush@127.0.0.1");

  static Set<String> commands() {
    return Main.commands().keySet();
  }

  private static void assertRefused(Call call, int exit) {
    assertThat(call.exit()).as(call.err()).isEqualTo(exit);
    assertThat(call.out() + call.err()).isNotBlank().doesNotContain("hush");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aStrayUrlIsABadCall(String command) {
    for (String url : URLS) {
      assertRefused(Call.of(command, url), 2);
      assertRefused(Call.of(url, command), 2);
      for (String option : List.of("--out", "--templates", "--from", "--only", "--set")) {
        assertRefused(Call.of(command, MODEL, option, url), 2);
        assertRefused(Call.of(command, MODEL, option + "=" + url), 2);
      }
      assertRefused(Call.of(command, MODEL, "--set", "systems.crm.url=" + url), 2);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run " + MODEL,
        "run --json " + MODEL,
        "status " + MODEL,
        "audit --json " + MODEL,
        "test ../model",
        "import"
      })
  void aMistypedUrlIsExplained(String command) {
    for (String url : URLS) {
      Call call = Call.of((Object[]) (command.replace(' ', '|') + "|--url|" + url).split("\\|"));
      assertRefused(call, 1);
      assertThat(call.out() + call.err()).contains("jdbc:sqlserver://HOST:1433");
    }
  }

  @Test
  void aUrlInAModelIsNotQuoted(@TempDir Path folder) throws IOException {
    Path model = folder.resolve("w.yaml");
    Files.writeString(model, "warehouse: w\nsystems: {crm: {url: '" + URLS.get(0) + "'}}\n");
    Call call = Call.of("validate", model);
    assertRefused(call, 2);
    assertThat(call.err()).contains("{url: 'jdbc:***");
  }

  @Test
  void sqlMayMentionAPassword() {
    String where = "dimensions.Customer.source.where=Password = 'x' OR Mail LIKE 'a:%@%'";
    assertThat(Call.of("validate", MODEL, "--set", where).exit()).isZero();
  }
}
