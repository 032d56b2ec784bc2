package dev.starsmith.generator.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.cli.Call;
import dev.starsmith.generator.read.Models;
import dev.starsmith.generator.render.Renderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateTest {
  private static final String TABLE =
      "  %s: {source: {table: T}, key: Id, scd: 1, columns: {Id: int}}\n";
  private static final String ONE = "warehouse: w\ndimensions:\n" + TABLE.formatted("Kept");

  @TempDir Path folder;
  private Path model;
  private Path out;

  @BeforeEach
  void writeAModelOfTwoTables() throws IOException {
    model = Files.writeString(folder.resolve("model.yaml"), ONE + TABLE.formatted("Gone"));
    out = folder.resolve("out");
  }

  private Call generate(Object... more) {
    return Call.of(
        Stream.concat(Stream.of("generate", model, "--out", out), Stream.of(more)).toArray());
  }

  private List<Path> files(String part) throws IOException {
    try (Stream<Path> all = Files.walk(out)) {
      return all.filter(file -> file.getFileName().toString().contains(part)).sorted().toList();
    }
  }

  @Test
  void removesStaleFilesAndNeverTheUsers() throws IOException {
    generate();
    List<Path> stale = files("DimGone");
    assertThat(stale).hasSizeGreaterThan(1);
    Path replaced = Files.writeString(stale.get(0), "-- Mine now.");
    Path copy = Files.copy(stale.get(1), stale.get(1).resolveSibling("DimGone-copy.sql"));
    Files.writeString(model, ONE);

    assertThat(generate().exit()).isZero();
    assertThat(files("DimGone")).containsExactlyInAnyOrder(replaced, copy);
    assertThat(generate("--check").exit()).isZero();
  }

  @Test
  void anEditedIndexReachesNothingOutsideTheFolder() throws IOException {
    generate();
    Path outside = Files.writeString(folder.resolve("other.sql"), "-- " + Renderer.BANNER);
    Files.writeString(
        out.resolve(".starsmith-files"),
        "../other.sql\n" + outside + "\n",
        StandardOpenOption.APPEND);

    assertThat(generate().exit()).isZero();
    assertThat(outside).exists();
  }

  @Test
  void writesNothingWhereAUsersFileIsInTheWay() throws IOException {
    Path own = Files.writeString(Files.createDirectory(out).resolve("deploy.sql"), "-- Mine.");
    Call call = generate();

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).contains("deploy.sql: Starsmith did not write it");
    assertThat(files(".")).containsExactly(own);
    assertThat(own).hasContent("-- Mine.");
  }

  @Test
  void leavesAnUnchangedFileUntouched() throws IOException {
    generate();
    Path table = files("DimKept").get(0);
    Files.setLastModifiedTime(table, FileTime.fromMillis(0));
    generate();
    assertThat(Files.getLastModifiedTime(table).toMillis()).isZero();
  }

  @Test
  void checkNamesEachDifferenceAndWritesNothing() throws IOException {
    assertThat(generate("--check").exit()).isEqualTo(1);
    assertThat(out).doesNotExist();
    generate();
    Path deploy = out.resolve("deploy.sql");
    Files.writeString(deploy, Models.text(deploy).replace("\n", "\r\n"));
    assertThat(generate("--check").exit()).isZero();

    Files.delete(files("DimKept").get(0));
    Files.writeString(model, ONE);
    Call check = generate("--check");

    assertThat(check.exit()).isEqualTo(1);
    assertThat(check.out())
        .contains("changed: deploy.sql")
        .containsPattern("missing: .*DimKept")
        .containsPattern("stale: .*DimGone");
    assertThat(files("DimGone")).isNotEmpty();
  }

  @Test
  void aTemplateReplacesTheBuiltInOneOfItsPath() throws IOException {
    Path templates = Files.createDirectory(folder.resolve("templates"));
    Path prologue = templates.resolve("prologue.sql.ftl");
    Files.writeString(
        prologue, "-- House style.\n" + Models.text(Path.of("../templates/prologue.sql.ftl")));

    assertThat(generate("--templates", templates).exit()).isZero();
    assertThat(files("DimKept").get(0)).content().contains("-- House style.");
  }

  @Test
  void aTemplateBrokenOnPurposeFailsAScenario() throws IOException {
    Path scenario = Path.of("../model/retail.scenario.yaml");
    Path copy =
        Files.createDirectories(folder.resolve("templates/load/apply")).resolve("dimension.ftl");
    String template = Models.text(Path.of("../templates/load/apply/dimension.ftl"));
    Files.writeString(copy, template);
    assertThat(Call.of("test", scenario, "--templates", folder.resolve("templates")).exit())
        .isZero();

    Files.writeString(copy, template.replace("<@open load d/>", ""));
    Call call = Call.of("test", scenario, "--templates", folder.resolve("templates"));

    assertThat(call.exit()).isEqualTo(1);
    assertThat(call.out()).endsWith("0 passed, 1 failed\n");
  }

  @Test
  void aBadTemplateIsNamedAndNothingIsWritten() throws IOException {
    Path templates = folder.resolve("templates");
    assertThat(generate("--templates", templates).exit()).isEqualTo(2);
    Files.writeString(Files.createDirectory(templates).resolve("prologue.sql.ftl"), "${nothing}");
    Call call = generate("--templates", templates);

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).contains("prologue.sql.ftl", "nothing").doesNotContain("\tat ");
    assertThat(out).doesNotExist();
  }
}
