package dev.starsmith.generator.render;

import dev.starsmith.generator.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a batch's text from being read by sqlcmd, whatever names and SQL the model put in it. */
final class Batches {
  /** Surrounds an expression that is joined into a quoted block at run time. */
  static final char SPLICE = '\u0002';

  static final String QUOTED =
      "-- Quoted, because sqlcmd would read a part of it as a command or a variable.";

  private static final Pattern COMMAND =
      Pattern.compile("[ \\t]*(?:(?:go|ed|exit|quit|reset)\\b|:|!!)", Pattern.CASE_INSENSITIVE);
  private static final String JOINT = "' + N'";

  private Batches() {}

  /** The batch and its GO. One with a sqlcmd variable or command in it becomes dynamic SQL. */
  static String finish(String body) {
    String text = Lines.wrapped(body, Lines.WIDEST).replace(SqlText.FIXED_BREAK, '\n');
    if (text.contains("$(") || !commandLines(text).isEmpty()) {
      text = QUOTED + "\nEXEC (" + quote(text) + ");\n";
    }
    return text + "GO\n";
  }

  /** A block of T-SQL as a string expression, in which sqlcmd finds nothing to act on. */
  static String quote(String block) {
    StringBuilder quoted = new StringBuilder("N'");
    String[] parts = block.split(String.valueOf(SPLICE), -1);
    for (int i = 0; i < parts.length; i++) {
      quoted.append(i % 2 == 0 ? escape(parts[i]) : "' + " + parts[i] + " + N'");
    }
    return quoted.append('\'').toString();
  }

  private static String escape(String text) {
    StringBuilder safe =
        new StringBuilder(text.replace("'", "''").replace("$(", "$" + JOINT + "("));
    List<Integer> lines = commandLines(safe.toString());
    for (int i = lines.size() - 1; i >= 0; i--) {
      safe.insert(lines.get(i), JOINT);
    }
    // Inside a string, a backslash would swallow the line break after it.
    return safe.toString().replace("\\\n", "\\" + JOINT + "\n");
  }

  /** Where each line starts that sqlcmd would take for a command. */
  private static List<Integer> commandLines(String text) {
    List<Integer> starts = new ArrayList<>();
    Matcher command = COMMAND.matcher(text);
    for (int start = text.indexOf('\n') + 1; start > 0; start = text.indexOf('\n', start) + 1) {
      int first = start;
      while (first < text.length() && text.charAt(first) == ' ') {
        first++;
      }
      boolean mayBe = first < text.length() && "gGeEqQrR:!\t".indexOf(text.charAt(first)) >= 0;
      if (mayBe && command.region(first, text.length()).lookingAt()) {
        starts.add(start);
      }
    }
    return starts;
  }
}
