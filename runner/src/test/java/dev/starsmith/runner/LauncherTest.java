package dev.starsmith.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a runner does before it has a connection. No driver takes the URL used here. */
class LauncherTest {

  private static final String URL = "jdbc:none:secret";
  private static final Plan PLAN =
      new Plan(
          "shop",
          "[etl]",
          "a".repeat(64),
          "b".repeat(64),
          Script.of("deploy.sql", "SELECT 1;\n"),
          List.of(new Load("Customer", "DimCustomer", "[etl].[L]", "l.sql", List.of(), null)));

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  private int run(String... args) {
    return new Launcher(PLAN, Map.of(), new PrintWriter(out), new PrintWriter(err))
        .execute("ShopRunner", args);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:none:secret",
        "--pasword secret",
        "--pasword=secret",
        "-Psecret",
        "--password my secret",
        "--password a --password secret",
        "--at --password=secret",
        "--threads jdbc:none:secret",
        "--json=jdbc:none:secret",
        "--url jdbc:none:secret --only jdbc:none:secret",
        "--url jdbc:none:x --only 127.0.0.1?user=u&PWD=secret",
        "--url jdbc:none:x --folder=u:secret@127.0.0.1",
        "--wait u:secret@127.0.0.1",
        "--user secret --password secret"
      })
  void aBadCallRepeatsNoSecret(String line) {
    assertThat(run(line.split(" "))).isEqualTo(2);
    assertThat(out + "" + err).isNotBlank().doesNotContain("secret");
  }

  @Test
  void suggestsATable() {
    assertThat(run("--url", URL, "--only", "custmer")).isEqualTo(2);
    assertThat(err.toString()).contains("Did you mean 'Customer'?");
  }

  @Test
  void refusesAChangedScriptBeforeConnecting() throws IOException {
    Files.writeString(folder.resolve("deploy.sql"), "SELECT 2;\n");
    assertThat(run("--url", URL, "--folder", folder.toString(), "--only", "dimcustomer"))
        .isEqualTo(1);
    assertThat(err.toString()).contains("deploy.sql has changed");
  }

  @Test
  void reportsAFailureAsJsonWithoutTheUrl() throws IOException {
    Files.writeString(folder.resolve("deploy.sql"), "SELECT 1;\n");
    assertThat(run("--url", URL, "--folder", folder.toString(), "--json")).isEqualTo(1);
    JsonObject json = JsonParser.parseString(out.toString()).getAsJsonObject();
    assertThat(json.get("exitCode").getAsInt()).isEqualTo(1);
    assertThat(json.get("error").getAsString()).contains("jdbc:sqlserver://HOST");
    assertThat(out + "" + err).doesNotContain("secret");
  }

  @ParameterizedTest
  @CsvSource({
    "2024-03-31, 2024-03-31T00:00",
    "2024-03-31 02:30, 2024-03-31T02:30",
    "2024-03-31T02:30:00.123456789Z, 2024-03-31T02:30:00.1234567",
    "2024-03-31 02:30:00 +05:30, 2024-03-30T21:00",
    "Now,"
  })
  void readsTheClockAsUtc(String text, LocalDateTime expected) {
    assertThat(RunOptions.parse("--at", text).at).isEqualTo(expected);
  }
}
