package dev.starsmith.generator.constructs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.read.Models;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** The catalogue lists exactly the constructs that the generator emits for SQL Server. */
class CatalogueTest {
  private final List<Entry> entries = Entry.all();
  private final List<String> listed =
      entries.stream().flatMap(entry -> entry.constructs().stream()).toList();
  private final Finder finder = new Finder(Set.copyOf(listed));

  CatalogueTest() throws IOException {}

  @Test
  void whatIsEmittedIsListedAndWhatIsListedIsEmitted() throws IOException {
    Map<String, String> firstUses = new TreeMap<>();
    for (GeneratedSql.Script script : GeneratedSql.all()) {
      finder.find(
          script.text(),
          script.own(),
          (construct, line) -> firstUses.computeIfAbsent(construct, c -> stub(c, script, line)));
    }
    List<String> unused = listed.stream().filter(each -> !firstUses.containsKey(each)).toList();
    listed.forEach(firstUses::remove);

    SoftAssertions softly = new SoftAssertions();
    if (!firstUses.isEmpty()) {
      softly.fail(
          "The output uses constructs that are not listed. Complete these in %s:%n%n%s",
          Entry.FOLDER, String.join("\n", firstUses.values()));
    }
    softly.assertThat(unused).as("listed in %s, but not emitted", Entry.FOLDER).isEmpty();
    softly.assertAll();
  }

  private static String stub(String construct, GeneratedSql.Script script, int line) {
    return """
        -- %s:%d
        %s%s
        %snone
        %s
        %s?
        """
        .formatted(
            script.place(),
            line,
            Entry.USES,
            construct,
            Entry.RECORD,
            script.text().lines().skip(line - 1L).findFirst().orElse("").strip(),
            Entry.ANSWER);
  }

  @Test
  void eachEntryHasARecordAndAProbeThatUsesItsConstructs() {
    assertThat(listed).isNotEmpty().doesNotHaveDuplicates();
    SoftAssertions softly = new SoftAssertions();
    for (Entry entry : entries) {
      String probe = entry.batches().stream().map(Entry.Batch::sql).collect(joining(";\n"));
      softly.assertThat(entry.constructs()).as(entry.place()).isNotEmpty().isSubsetOf(find(probe));
      softly.assertThat(entry.batches()).as(entry.place()).anyMatch(b -> !b.expected().isEmpty());
      softly
          .assertThat(entry.records())
          .as(entry.place())
          .isNotEmpty()
          .allMatch(record -> record.matches("none|(bitsql|simulator|docs) \\S+"));
    }
    softly.assertAll();
  }

  @Test
  void theManualNamesExactlyTheConstructsWithNoRecordOfAServer() {
    String section =
        Models.text(Path.of("../docs/evidence.md"))
            .split("### Without a record of a real server\n")[1]
            .split("\n#")[0];
    List<String> named =
        Pattern.compile("`([^`]+)`").matcher(section).results().map(m -> m.group(1)).toList();
    assertThat(named)
        .containsExactlyInAnyOrderElementsOf(
            entries.stream()
                .filter(entry -> !entry.isSeenOnAServer())
                .flatMap(entry -> entry.constructs().stream())
                .toList());
  }

  @Test
  void theFinderNoticesWhatNobodyListed() {
    Finder finder = new Finder(Set.of("SELECT", "FROM", "DELETE", "EXEC", "SET", "AS"));
    Set<String> found = new TreeSet<>();
    finder.find(
        """
        DELETE TOP (5) FROM t;   -- PIVOT
        SELECT SOUNDEX(a), CONVERT(date, [WAITFOR], 104), N'no REVERT here' FROM sys.triggers;
        SET @Text = N'
            SELECT DATEADD(week, 1, ' + QUOTENAME(@Column) + N') FROM t TABLESAMPLE (1)';
        EXEC (N'DBCC CHECKDB'); checkpoint; EXEC sp_who;
        SELECT (PATINDEX('x', a)) AS b;
        """,
        List.of("PATINDEX('x',\n a)"),
        (construct, line) -> found.add(line + " " + construct));
    assertThat(found)
        .filteredOn(use -> !use.matches("\\d (SELECT|FROM|DELETE|EXEC|SET|AS)"))
        .containsExactlyInAnyOrder(
            "1 TOP",
            "1 DELETE ... TOP",
            "1 DELETE ... FROM",
            "2 SOUNDEX()",
            "2 CONVERT to date style 104",
            "2 type date",
            "2 sys.triggers",
            "4 DATEADD(week)",
            "4 QUOTENAME()",
            "4 TABLESAMPLE",
            "5 DBCC CHECKDB",
            "5 CHECKPOINT",
            "5 sp_who");
  }

  private Set<String> find(String sql) {
    Set<String> found = new TreeSet<>();
    finder.find(sql, List.of(), (construct, line) -> found.add(construct));
    return found;
  }
}
