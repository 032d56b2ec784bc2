package dev.starsmith.generator.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {

  private final StringWriter out = new StringWriter();

  @TempDir Path folder;
  private String model;

  @BeforeEach
  void writeModel() throws IOException {
    String text =
        """
        warehouse: shop
        systems: {crm: {remote: true}}
        dimensions:
          Part:
            source: {system: crm, table: src.Part}
            key: [Id]
            scd: 1
            columns: {Id: int, Label: nvarchar(8)}
        """;
    model = Files.writeString(folder.resolve("shop.yaml"), text).toString();
  }

  private int run(String... args) {
    PrintWriter both = new PrintWriter(out);
    return Main.execute(both, both, args);
  }

  @Test
  void loadsTheSampleInTheSandboxAndPrintsAQuery() throws IOException {
    Files.writeString(
        folder.resolve("shop.sample.sql"),
        "\uFEFFCREATE TABLE src.Part (Id int, Label nvarchar(8));\r\nGO\r\nINSERT INTO src.Part VALUES (7, N'bolt');");

    int exitCode =
        run("run", model, "--sandbox", "--query", "SELECT Id, Label FROM dw.DimPart WHERE Id = 7");

    assertThat(exitCode).as(out.toString()).isZero();
    assertThat(out.toString().lines())
        .containsSubsequence("1 loaded, 0 failed, 0 skipped", "Id  Label", "7   bolt");
  }

  @Test
  void saysWhereTheSampleBelongs() {
    assertThat(run("run", model, "--sandbox")).isEqualTo(1);
    assertThat(out.toString()).contains("shop.sample.sql", "--sample");
  }

  @ParameterizedTest
  @CsvSource({
    "MODEL --sandbox --url jdbc:none:secret, either --url or --sandbox",
    "MODEL jdbc:none:secret, belongs to no option",
    "jdbc:none:secret, Put --url before",
    "MODEL --sandbox --sample gone.sql, no such file",
    "MODEL --url jdbc:none:secret --only Prat, Did you mean 'Part'"
  })
  void refusesABadCallWithoutRepeatingTheUrl(String line, String message) {
    String[] args = ("run " + line).split(" ");
    Arrays.setAll(args, i -> args[i].replace("MODEL", model));
    assertThat(run(args)).isEqualTo(2);
    assertThat(out.toString()).contains(message).doesNotContain("secret");
  }
}
