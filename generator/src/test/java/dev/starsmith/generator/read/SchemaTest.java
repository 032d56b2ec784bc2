package dev.starsmith.generator.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.starsmith.generator.cli.Call;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Period;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Keeps the JSON Schema and the reference page in step with the reader. */
class SchemaTest {
  private static final String TEXT = Models.text(Path.of("../docs/starsmith.schema.json"));
  private static final JsonObject ROOT = JsonParser.parseString(TEXT).getAsJsonObject();
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(TEXT);

  private static JsonObject properties(String mapping) {
    JsonObject definition =
        mapping.equals("model")
            ? ROOT
            : ROOT.getAsJsonObject("definitions").getAsJsonObject(mapping);
    return definition.getAsJsonObject("properties");
  }

  private static List<String> choices(String mapping, String key) {
    JsonObject property = properties(mapping).getAsJsonObject(key);
    if (property.has("anyOf")) {
      property = property.getAsJsonArray("anyOf").get(0).getAsJsonObject();
    }
    return property.getAsJsonArray("enum").asList().stream().map(JsonElement::getAsString).toList();
  }

  private static List<String> words(Enum<?>... values) {
    return Stream.of(values).map(Keywords::of).toList();
  }

  /** Reads the YAML as an editor does, with none of the reader's allowances. */
  private static List<String> complaints(String yaml) {
    Object tree =
        new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(yaml);
    return SCHEMA.validate(new Gson().toJson(tree), InputFormat.JSON).stream()
        .map(Object::toString)
        .toList();
  }

  @Test
  void theCommandPrintsTheCommittedFile() {
    assertThat(Call.of("schema")).isEqualTo(new Call(0, TEXT, ""));
  }

  @Test
  void hasExactlyTheReadersKeysEachWithADescription() {
    ModelShape.KEYS.forEach(
        (mapping, keys) -> {
          assertThat(properties(mapping).keySet()).containsExactlyInAnyOrderElementsOf(keys);
          keys.forEach(
              key ->
                  assertThat(properties(mapping).getAsJsonObject(key).keySet())
                      .as(key)
                      .contains("description"));
        });
    assertThat(ModelShape.KEYS.values()).hasSize(ModelKeys.class.getFields().length - 2);
  }

  @Test
  void offersExactlyTheReadersChoices() {
    assertThat(choices("model", "dml")).isEqualTo(words(Model.Dml.values()));
    assertThat(choices("model", "target")).isEqualTo(words(Model.Engine.values()));
    assertThat(choices("fact", "kind"))
        .isEqualTo(Stream.of(Kind.values()).filter(Kind::isFact).map(Keywords::of).toList());
    assertThat(choices("fact", "period")).isEqualTo(words(Period.Unit.values()));
    assertThat(choices("column", "aggregate")).isEqualTo(words(Column.Aggregate.values()));
    assertThat(choices("reference", "missing")).isEqualTo(words(Reference.Missing.values()));
    for (String table : List.of("dimension", "fact")) {
      assertThat(choices(table, "compare")).isEqualTo(words(LoadRules.Compare.values()));
      assertThat(choices(table, "bad_rows")).isEqualTo(words(LoadRules.BadRows.values()));
      assertThat(choices(table, "storage")).isEqualTo(words(Physical.Storage.values()));
      assertThat(choices(table, "compression")).isEqualTo(words(Physical.Compression.values()));
    }
    assertThat(words(LoadRules.Deletes.values()))
        .containsAll(choices("dimension", "deletes"))
        .containsAll(choices("fact", "deletes"));
    List<String> types = Stream.of(Scd.values()).map(scd -> "" + scd.number()).toList();
    assertThat(choices("dimension", "scd")).isEqualTo(choices("column", "scd")).isEqualTo(types);
    List<String> feeds = new ArrayList<>(choices("source", "changes"));
    feeds.addAll(List.of("watermark", "rowversion", "sequence"));
    assertThat(feeds).containsExactlyInAnyOrderElementsOf(words(Source.Changes.values()));
  }

  static List<Path> models() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("../model"))) {
      Stream<Path> examples =
          files.filter(file -> file.getFileName().toString().matches("[^.]+\\.yaml"));
      return Stream.concat(examples.sorted(), Stream.of(Models.EVERY_KEY)).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("models")
  void anExampleModelIsValid(Path model) {
    assertThat(complaints(Models.text(model))).isEmpty();
    assertThat(Call.of("validate", model).err()).isEmpty();
  }

  @Test
  void refusesAMisspelledKeyOrChoice() {
    String model = Models.text(Models.EVERY_KEY);
    assertThat(complaints(model.replace("as_of:", "asof_:")))
        .anyMatch(text -> text.contains("asof_"));
    assertThat(complaints(model.replace("timespan", "span")))
        .anyMatch(text -> text.contains("kind"));
  }

  @Test
  void theReferencePageNamesEveryKeyAndItsWholeModelsCompile() {
    String page = Models.text(Path.of("../docs/model.md"));
    ModelShape.KEYS
        .values()
        .forEach(keys -> keys.forEach(key -> assertThat(page).contains("`" + key + "`")));
    List<String> models =
        Stream.of(page.split("```yaml\n"))
            .filter(block -> block.startsWith("warehouse:"))
            .map(block -> block.substring(0, block.indexOf("```")))
            .toList();
    assertThat(models)
        .isNotEmpty()
        .allSatisfy(model -> assertThat(Models.compile(model).notes()).isEmpty());
  }
}
