package dev.starsmith.generator.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.schema.Manifest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The output depends on what a model means, and not on how it is written. */
class SameMeaningTest {
  private static final String MODEL = Models.text(Models.EVERY_KEY);
  private static final Map<String, String> FILES = Models.compile(MODEL).files();

  @TempDir Path folder;

  static void assertSameFiles(Map<String, String> actual, Map<String, String> expected) {
    assertThat(actual.keySet()).containsExactlyInAnyOrderElementsOf(expected.keySet());
    expected.forEach((path, text) -> assertThat(actual.get(path)).as(path).isEqualTo(text));
  }

  /** The model that a compilation's manifest holds. */
  static String stored(Compilation compilation) {
    Manifest manifest = compilation.renderer().deployment().manifest();
    assertThat(JsonParser.parseString(manifest.text()).getAsJsonObject().has("model")).isTrue();
    return manifest
        .text()
        .substring(manifest.text().indexOf('\n') + 1, manifest.text().lastIndexOf('}'));
  }

  private static String changed(String from, String to) {
    assertThat(MODEL).contains(from);
    return MODEL.replace(from, to);
  }

  @Test
  void theModelUsesEveryKey() {
    Set<String> used = new HashSet<>(Set.of("model.include"));
    ModelShape.visit(
        Models.input(MODEL).node(),
        "model",
        (mapping, key) -> used.add(mapping + "." + key.text()));
    ModelShape.KEYS.forEach(
        (mapping, keys) -> keys.forEach(key -> assertThat(used).contains(mapping + "." + key)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkAndCrlf(String charset) throws IOException {
    Path file = folder.resolve("other name.yml");
    Files.writeString(file, "\uFEFF" + MODEL.replace("\n", "\r\n"), Charset.forName(charset));
    assertSameFiles(Compiler.compile(ModelInput.ofFile(file)).files(), FILES);
  }

  @Test
  void everyKeyInUpperCase() {
    String[] lines = MODEL.split("\n");
    for (Node.Scalar key : ModelShape.keywords(Models.input(MODEL).node())) {
      int line = key.span().line() - 1;
      int start = key.span().column() - 1;
      lines[line] =
          new StringBuilder(lines[line])
              .replace(start, start + key.text().length(), key.text().toUpperCase(Locale.ROOT))
              .toString();
    }
    assertSameFiles(Models.compile(String.join("\n", lines)).files(), FILES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kind: periodic_snapshot | kind: Periodic Snapshot
          changes: cdc | changes: CDC
          nvarchar(80) | NVARCHAR (80)
          Amount: decimal(18,2) | Amount: {type: decimal(18,2)}
          Amount: decimal(18,2) | Amount: {type: numeric(18, 2), from: Amount}
          required: true | required: Yes
          system: erp | system: ERP
          key: [Company, Id] | key: [COMPANY, id]
          key: Sku | key: [sku]
          grain: Region | grain: REGION
          dimension: Store | dimension: store
          as_of: SoldAt | as_of: soldat
          replace_by: Invoice | replace_by: INVOICE
          column: SoldKey | column: soldkey
          [Name, Since], include: [PreviousTown, HomeKey] | [name, SINCE], include: [previoustown, homekey]
          from: SentOn, to: ArrivedOn | from: senton, to: ARRIVEDON
          table: dbo.Clerk | table: "[dbo].[Clerk]"
          lookback: 2 hours | lookback: 120m
          fiscal_year_start: 7 | fiscal_year_start: July
          """)
  void anotherSpelling(String from, String to) {
    assertSameFiles(Models.compile(changed(from, to)).files(), FILES);
  }

  @ParameterizedTest
  @MethodSource("dev.starsmith.generator.read.SchemaTest#models")
  void theManifestReadBack(Path model) {
    Compilation first = Compiler.compile(ModelInput.ofFile(model).withLock(null));
    Compilation second = Models.compile(stored(first));

    assertThat(stored(second)).isEqualTo(stored(first));
    Map<String, String> files = new HashMap<>(first.files());
    files.keySet().removeIf(path -> path.startsWith("environments/"));
    assertSameFiles(second.files(), files);
  }

  @Test
  void aModelSplitOverFiles() throws IOException {
    int facts = MODEL.indexOf("facts:");
    int price = MODEL.indexOf("  Price:");
    Files.createDirectory(folder.resolve("parts"));
    Files.writeString(
        folder.resolve("parts/more.yaml"), "dimensions:\n" + MODEL.substring(price, facts));
    Files.writeString(folder.resolve("parts/facts.yaml"), MODEL.substring(facts));
    Path root = folder.resolve("model.yaml");
    Files.writeString(
        root, MODEL.substring(0, price) + "include: [parts/more.yaml, parts\\facts.yaml]");
    assertSameFiles(Compiler.compile(ModelInput.ofFile(root)).files(), FILES);

    Files.writeString(folder.resolve("parts/more.yaml"), "dimensions:\n  store: {}\n");
    assertThatThrownBy(() -> Compiler.compile(ModelInput.ofFile(root)))
        .hasMessageContainingAll("more.yaml:2:3: error[duplicate]", "the first is at " + root);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dml=merge | dml: separate | dml: merge
          systems.ERP.database=Erp Test | database: Erp | database: Erp Test
          dimensions.Price.columns.Amount.scd=1 | Amount: decimal(18,2) | Amount: {type: decimal(18,2), scd: 1}
          facts.Stock.grain=[OnHand, Sku] | grain: Sku | grain: [OnHand, Sku]
          dimensions.Customer.source.where=Kind = 'a, b' | IsTest = 0 | Kind = 'a, b'
          dimensions.Customer.filegroup= | filegroup: Dimensions | filegroup:
          """)
  void aSettingAndAnEdit(String setting, String from, String to) {
    Map<String, String> set = Models.compile(MODEL, setting).files();
    assertSameFiles(set, Models.compile(changed(from, to)).files());
    assertThat(set).isNotEqualTo(FILES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dml | a setting needs a path and a value
          dlm=merge | did you mean 'dml'?
          systems.epr.database=Test | did you mean 'erp'?
          dimensions.Prices.scd=1 | did you mean 'Price'?
          """)
  void aMisspelledSettingIsRefused(String setting, String message) {
    assertThatThrownBy(() -> Models.compile(MODEL, setting))
        .hasMessageStartingWith("--set:1:1: error")
        .hasMessageContaining(message);
  }

  @Test
  void yamlsOwnWordsAreNames() {
    String model =
        """
        warehouse: w
        dimensions:
          No:
            source:
              query: >
                SELECT [On], [Null], [007], [1e3]
                FROM A -- a comment that ends the query hides nothing
            key: On
            scd: 1
            columns: {On: int, Null: int, 007: int, 1e3: int}
        """;
    assertThat(Models.compile(model).files().get("deploy.sql"))
        .contains("[DimNo]", "[On] int", "[Null] int", "[007] int", "[1e3] int");
  }
}
