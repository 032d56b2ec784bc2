package dev.starsmith.bench;

import dev.starsmith.generator.scenario.Outcome;
import dev.starsmith.sandbox.StatementHook;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a load does on any engine, counted from the statements that it runs. Each time that one
 * names a table is a scan, unless it is joined with a work table of few rows, and so can seek.
 */
final class Effort implements StatementHook {
  private static final Pattern READS =
      Pattern.compile("(?s)(?:INSERT|SELECT|UPDATE|DELETE|MERGE|WITH)\\b(?! TOP \\(0\\)).*");
  private static final Pattern WRITTEN =
      Pattern.compile("(?s)^(?:INSERT INTO|SELECT.*?\\bINTO|UPDATE.*?\\bFROM)\\s+(#\\w+)");
  private static final Pattern JOINED = Pattern.compile("(?:FROM|JOIN|USING)\\s+(#\\w+)");

  private final Pattern source;
  private final Pattern target;
  private final long few;
  private final Map<String, Long> sizes = new HashMap<>();
  private long sourceScans;
  private long targetScans;
  private long workRows;

  Effort(String source, String target, long tableRows) {
    this.source = read(source);
    this.target = read(target);
    this.few = tableRows / 10;
  }

  private static Pattern read(String table) {
    return Pattern.compile("(?:FROM|JOIN|MERGE)\\s+\\[?" + table.replace(".", "]?\\.\\[?") + "\\b");
  }

  Effort afresh() {
    sizes.clear();
    sourceScans = 0;
    targetScans = 0;
    workRows = 0;
    return this;
  }

  @Override
  public Outcome after(Executed statement) {
    String text = statement.text();
    if (!READS.matcher(text).matches()) {
      return Outcome.CONTINUE;
    }
    boolean seeks =
        JOINED
            .matcher(text)
            .results()
            .map(table -> sizes.getOrDefault(table.group(1), 0L))
            .anyMatch(size -> size > 0 && size < few);
    if (!seeks) {
      sourceScans += source.matcher(text).results().count();
      targetScans += target.matcher(text).results().count();
    }
    Matcher written = WRITTEN.matcher(text);
    if (written.find()) {
      workRows += statement.rows();
      sizes.merge(written.group(1), text.startsWith("UPDATE") ? 0 : statement.rows(), Long::sum);
    }
    return Outcome.CONTINUE;
  }

  /** Prints the counts of the last load, if there are any. */
  void print(Report report, String name, long changedRows) {
    if (sourceScans > 0) {
      report.count(name + "-source-scans", sourceScans);
      report.count(name + "-target-scans", targetScans);
      report.count(name + "-work-rows-per-change", (double) workRows / changedRows);
    }
  }
}
