package dev.starsmith.generator.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.constructs.GeneratedSql;
import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.runner.jdbc.Batch;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/**
 * What the review takes from the plan is what the SQL does, for every example and scenario model.
 */
class ReviewTruthTest {
  private static final String PART = "\\[(?:[^\\]]|]])+]";
  private static final String NAME = "(" + PART + "\\." + PART + ")";
  private static final Map<Effects.Verb, String> STATEMENTS =
      Map.of(
          Effects.Verb.INSERTS, "INSERT INTO %1$s|MERGE %1$s[^;]*?\\bINSERT\\b",
          Effects.Verb.UPDATES,
              "UPDATE %1$s|MERGE %1$s[^;]*?\\bUPDATE\\b|UPDATE (\\w+)\\s+SET[^;]*?%1$s AS \\1\\b",
          Effects.Verb.DELETES, "DELETE FROM %1$s|DELETE (\\w+)\\s[^;]*?%1$s AS \\1\\b");

  private final SoftAssertions softly = new SoftAssertions();

  @Test
  void everyClaimHoldsAndNothingIsLeftOut() throws IOException {
    int checked = 0;
    for (Map.Entry<String, List<ModelInput>> history : GeneratedSql.histories().entrySet()) {
      for (ModelInput input : history.getValue().stream().limit(1).toList()) {
        for (String target :
            checked % 5 == 0 ? List.of("sqlserver", "babelfish") : List.of("sqlserver")) {
          try {
            check(
                history.getKey() + " for " + target,
                Compiler.compile(input.with(List.of("target=" + target))));
          } catch (ModelException e) {
            System.out.println(
                "SKIPPED the review of "
                    + history.getKey()
                    + ": it does not compile for "
                    + target);
          }
        }
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(50);
    softly.assertAll();
  }

  private void check(String place, Compilation model) {
    Review review = new Review(model.renderer(), model.files(), null);
    Set<String> shown = new HashSet<>();
    for (TableReview table : review.tables()) {
      table.scripts().forEach(script -> shown.add(script.path()));
      checkLoad(place + ", " + table.id(), table, model);
      checkDefinition(place + ", " + table.id(), table);
    }
    for (Scripts.Group group : review.scripts().shared()) {
      for (Scripts.Script script : group.scripts()) {
        shown.add(script.path());
        if (script.path().contains("/")) {
          softly.assertThat(script.purpose()).as(place + ", " + script.path()).isNotEmpty();
        }
        softly
            .assertThat(script.path())
            .as(place + ": a table's script is among the shared ones")
            .doesNotMatch("(tables|views|cdc|remote)/.*|.*[a-z](Dim|Fact)[A-Z].*");
      }
    }
    review.scripts().entries().forEach(script -> shown.add(script.path()));
    softly
        .assertThat(shown)
        .as(place)
        .containsExactlyInAnyOrderElementsOf(
            model.files().keySet().stream().filter(path -> path.endsWith(".sql")).toList());
    checkRights(place, review, model);
  }

  private void checkLoad(String place, TableReview table, Compilation model) {
    String sql = reached(table, model);
    // A procedure that reads the database of an environment is one string.
    String code = sql.contains("DECLARE @Bound") ? sql : new Batch(sql, 1, 1).code();
    Map<String, Set<Effects.Verb>> written = new HashMap<>();
    Set<String> kept = new HashSet<>();
    for (Install install : model.warehouse().installs()) {
      String name = install.table().name().toString();
      STATEMENTS.forEach(
          (verb, statement) -> {
            if (code.contains(name)
                && Pattern.compile(statement.formatted(Pattern.quote(name))).matcher(code).find()) {
              if (install.table().isAuxiliary()) {
                kept.add(install.table().name().plain());
              } else {
                written.computeIfAbsent(name, unused -> new HashSet<>()).add(verb);
              }
            }
          });
    }
    model.warehouse().journals().all().stream()
        .filter(each -> code.contains(each.name().toString()))
        .forEach(each -> kept.add(each.name().plain()));
    Effects effects = table.effects();
    Map<String, Set<Effects.Verb>> claimed = new HashMap<>();
    effects
        .writes()
        .forEach((target, write) -> claimed.put(target.name().toString(), write.verbs()));
    softly.assertThat(claimed).as(place + " writes").isEqualTo(written);
    softly
        .assertThat(table.workTables().stream().map(ObjectName::plain).collect(Collectors.toSet()))
        .as(place + " keeps")
        .isEqualTo(kept);
    softly
        .assertThat(
            effects.locked().stream().map(each -> each.table().id()).collect(Collectors.toSet()))
        .as(place + " locks")
        .isEqualTo(
            find("\\[LockTable] N'((?:[^']|'')+)'", sql)
                .map(each -> each.group(1).replace("''", "'"))
                .collect(Collectors.toSet()));
    softly
        .assertThat(effects.locksTable())
        .as(place + " TABLOCK")
        .isEqualTo(code.contains("TABLOCK"));
    softly
        .assertThat(table.locks().toString().contains("a first load commits"))
        .as(place + " batches")
        .isEqualTo(code.contains("#Batches"));
  }

  /**
   * A table's load, with the procedures of other tables that it calls, and without the model's
   * hooks.
   */
  private static String reached(TableReview table, Compilation model) {
    String own =
        table.scripts().stream()
            .map(Scripts.Script::path)
            .filter(path -> path.startsWith("procedures/Load"))
            .map(model.files()::get)
            .collect(Collectors.joining());
    for (TableReview.Code hook : table.code()) {
      for (String line : hook.title().startsWith("Runs") ? hook.lines() : List.<String>of()) {
        own = own.replace(line.strip(), "");
      }
    }
    StringBuilder all = new StringBuilder(own);
    find("EXEC " + NAME, own)
        .map(call -> "PROCEDURE " + call.group(1))
        .distinct()
        .forEach(
            header ->
                model
                    .files()
                    .forEach(
                        (path, text) ->
                            all.append(
                                path.startsWith("procedures/") && text.contains(header)
                                    ? text
                                    : "")));
    return all.toString();
  }

  private void checkDefinition(String place, TableReview table) {
    softly
        .assertThat(table.columns())
        .as(place)
        .allMatch(column -> !column.origin().isEmpty() || table.kind().contains("external"));
    String sql =
        table.scripts().stream()
            .filter(each -> each.path().startsWith("tables/"))
            .limit(1)
            .map(Scripts.Script::text)
            .collect(Collectors.joining());
    if (sql.contains("CREATE TABLE")) {
      String columns =
          sql.substring(sql.indexOf("CREATE TABLE")).split("\\)[^\\n(),]*(\\(.*\\))?;\\n", 2)[0];
      softly
          .assertThat(table.columns().stream().map(ColumnReview::name).toList())
          .as(place)
          .isEqualTo(
              find("(?m)^ +(" + PART + ") [a-z]", columns)
                  .map(each -> plain(each.group(1)))
                  .toList());
    }
    softly
        .assertThat(
            table.indexes().stream().map(index -> index.split(": ")[0]).collect(Collectors.toSet()))
        .as(place)
        .isEqualTo(
            find("INDEX (" + PART + ")\\s+ON|CONSTRAINT (" + PART + ")\\s+PRIMARY", sql)
                .map(each -> plain(each.group(each.group(1) == null ? 2 : 1)))
                .filter(name -> !name.endsWith("_Moving"))
                .collect(Collectors.toSet()));
  }

  private void checkRights(String place, Review review, Compilation model) {
    model
        .files()
        .forEach(
            (path, sql) -> {
              if (path.equals("grants.sql") || path.startsWith("sources/")) {
                find("GRANT ([A-Z, ]+) ON " + NAME + "\\s+TO (" + PART + ")", sql)
                    .forEach(
                        grant ->
                            softly
                                .assertThat(
                                    review.rights().stream()
                                        .filter(
                                            right ->
                                                right.script().equals(path)
                                                    && right
                                                        .who()
                                                        .startsWith(plain(grant.group(3))))
                                        .flatMap(right -> right.needs().stream()))
                                .as(place + ": " + grant.group())
                                .anyMatch(
                                    need ->
                                        need.contains(plain(grant.group(2)))
                                            && Stream.of(grant.group(1).split(", "))
                                                .allMatch(need::contains)));
              }
            });
    String reader =
        review.rights().stream()
            .filter(right -> right.who().endsWith("_reader"))
            .findFirst()
            .orElseThrow()
            .needs()
            .get(0);
    softly
        .assertThat(reader)
        .as(place)
        .isEqualTo(
            find(
                    "GRANT SELECT ON " + NAME + "\\s+TO \\[.*_reader]",
                    model.files().get("grants.sql"))
                .map(grant -> plain(grant.group(1)))
                .collect(Collectors.joining(", ", "SELECT on ", ".")));
  }

  private static String plain(String quoted) {
    return find(PART, quoted)
        .map(part -> part.group().substring(1, part.group().length() - 1).replace("]]", "]"))
        .collect(Collectors.joining("."));
  }

  private static Stream<MatchResult> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results();
  }
}
