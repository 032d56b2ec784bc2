package dev.starsmith.runner;

import dev.starsmith.runner.TableResult.Counts;
import dev.starsmith.runner.TableResult.Status;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a line for each table as it ends. */
final class TextReporter implements Reporter {

  private static final int LONGEST_VALUE = 60;

  private final PrintWriter out;
  private final PrintWriter err;
  private final String nameFormat;
  private boolean headed;

  TextReporter(Plan plan, PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
    int width = plan.loads().stream().mapToInt(load -> load.table().length()).max().orElse(0);
    nameFormat = "%-" + Math.max(width, "table".length()) + "s";
  }

  @Override
  public synchronized void note(String text) {
    print(out, "%s", text);
  }

  @Override
  public synchronized void progress(String subject, String text) {
    print(err, "  %s: %s", subject, text);
  }

  @Override
  public synchronized void table(TableResult result) {
    String table = result.load().table();
    if (result.status() == Status.PLANNED) {
      print(out, nameFormat + "  %s", table, result.message());
      return;
    }
    if (!headed) {
      headed = true;
      print(
          out,
          nameFormat + "   inserted    updated  versioned    deleted   rejected      time",
          "table");
    }
    if (result.status() == Status.SKIPPED || result.cause() != null) {
      String status = result.status() == Status.FAILED ? "FAILED" : "skipped";
      print(out, nameFormat + "  %s: %s", table, status, result.message());
      return;
    }
    Counts rows = result.counts();
    print(
        out,
        nameFormat + " %,10d %,10d %,10d %,10d %,10d %7.2f s",
        table,
        rows.inserted(),
        rows.updated(),
        rows.versioned(),
        rows.deleted(),
        rows.rejected(),
        result.time().toMillis() / 1000.0);
    if (result.message() != null) {
      print(out, "  %s", result.message());
    }
    result.sample().stream()
        .collect(
            Collectors.groupingBy(
                each -> each.change() + " " + each.key(),
                LinkedHashMap::new,
                Collectors.mapping(TextReporter::describe, Collectors.joining(", "))))
        .forEach(
            (row, values) ->
                print(out, "  %s%s", oneLine(row), values.isEmpty() ? "" : ": " + values));
  }

  private static String describe(TableResult.Change value) {
    if (value.column().isEmpty()) {
      return "";
    }
    return value.column()
        + " "
        + switch (value.change()) {
          case "changed" -> shown(value.before()) + " -> " + shown(value.after());
          case "deleted" -> shown(value.before());
          default -> shown(value.after());
        };
  }

  private static String shown(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    return "'"
        + oneLine(
            value.length() > LONGEST_VALUE ? value.substring(0, LONGEST_VALUE) + "..." : value)
        + "'";
  }

  /** A source's text must not steer the terminal. */
  private static String oneLine(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  @Override
  public synchronized void finished(RunResult result) {
    if (result.dryRun() && result.error() == null) {
      print(out, "Dry run: nothing was changed.");
    } else if (result.preview() && result.error() == null) {
      print(
          out,
          "Preview: nothing was changed.%s",
          result.exitCode() == 0 ? "" : " This run would fail.");
    } else if (!result.tables().isEmpty()) {
      print(
          out,
          "%d loaded, %d failed, %d skipped",
          result.count(Status.SUCCEEDED),
          result.count(Status.FAILED),
          result.count(Status.SKIPPED));
    }
    if (result.error() != null) {
      print(err, "error: %s", result.error());
    }
  }

  private static void print(PrintWriter to, String format, @Nullable Object... values) {
    to.println(String.format(Locale.ROOT, format, values));
    to.flush();
  }
}
