package dev.starsmith.generator.render;

import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Breaks the lines of T-SQL that names and expressions from the model have made too long. */
final class Lines {
  static final int WIDEST = 120;
  private static final int LEAST_TEXT = 24;
  private static final Set<String> CLAUSES =
      Set.of("AND OR WHEN THEN ELSE ON FROM WHERE GROUP HAVING ORDER".split(" "));

  private final int width;
  private final StringBuilder out = new StringBuilder();

  /** What the text so far has left open: a string, a bracket, a comment, or 0 for nothing. */
  private char open;

  private Lines(int width) {
    this.width = width;
  }

  static String wrapped(String sql, int width) {
    if (!hasLongLine(sql, width)) {
      return sql;
    }
    Lines lines = new Lines(width);
    for (String line : sql.split("\n", -1)) {
      lines.add(line);
    }
    return lines.out.substring(0, lines.out.length() - 1);
  }

  private static boolean hasLongLine(String sql, int width) {
    for (int start = 0; start < sql.length(); ) {
      int end = sql.indexOf('\n', start);
      end = end < 0 ? sql.length() : end;
      if (end - start > width) {
        return true;
      }
      start = end + 1;
    }
    return false;
  }

  private void add(String line) {
    int margin = line.length() - line.stripLeading().length();
    String more = " ".repeat(Math.min(margin + 4, width / 2));
    String rest = line;
    while (rest.length() > width) {
      String next = breakOnce(rest, more);
      int indent = rest.length() - rest.stripLeading().length();
      if (next == null && open == 0 && indent > 0) {
        // No break fits so far to the right, so the line moves left.
        next = rest.substring(indent - indent / 2);
        more = more.substring(0, Math.min(more.length(), indent / 2 + 4));
      } else if (next == null) {
        break;
      }
      rest = next;
    }
    out.append(rest).append('\n');
    scan(rest, rest.length(), new int[0]);
  }

  /** Writes the start of a line, and returns what is left of it, or null if it cannot be broken. */
  private @Nullable String breakOnce(String line, String indent) {
    int first = line.length() - line.stripLeading().length();
    char before = open;
    int[] cost = new int[width + 1];
    Arrays.fill(cost, Integer.MAX_VALUE);
    int comment = scan(line, width + 1, cost);
    open = before;
    int best = -1;
    for (int i = Math.max(first, indent.length()) + LEAST_TEXT / 2; i <= width; i++) {
      if (cost[i] < Integer.MAX_VALUE && (best < 0 || cost[i] - i / 8 <= cost[best] - best / 8)) {
        best = i;
      }
    }
    if (comment >= 0 && comment > first) {
      // A comment after code goes above it.
      out.append(" ".repeat(first)).append(line.substring(comment)).append('\n');
      return line.substring(0, comment).stripTrailing();
    }
    int space = line.lastIndexOf(' ', width - 2);
    if (comment == first && space > first + 2) {
      out.append(line, 0, space).append('\n');
      return " ".repeat(first) + "--" + line.substring(space);
    }
    if (best < 0) {
      return null;
    }
    out.append(line, 0, best).append('\n');
    open = 0;
    return indent + line.substring(best).stripLeading();
  }

  /**
   * Follows quotes up to a place, and notes what a break at each space outside them would cost.
   *
   * @return where a line comment starts, or -1
   */
  private int scan(String line, int upto, int[] cost) {
    int depth = 0;
    for (int i = 0; i < Math.min(upto, line.length()); i++) {
      char c = line.charAt(i);
      if (c > ']' && c != Batches.SPLICE || c == ' ' && i >= cost.length || c > '/' && c < '[') {
        continue;
      } else if (c == Batches.SPLICE) {
        // Its quotes and brackets belong to the statement outside.
        i = Math.max(i, line.indexOf(Batches.SPLICE, i + 1));
      } else if (open == '*') {
        open = line.startsWith("*/", i) ? 0 : open;
      } else if (open == ']' && line.startsWith("]]", i)) {
        i++;
      } else if (open != 0) {
        open = c == open ? 0 : open;
      } else if (c == '-' && line.startsWith("--", i)) {
        return i;
      } else if (c == '\'' || c == '"' || c == '[' || c == '/' && line.startsWith("/*", i)) {
        open = c == '[' ? ']' : c == '/' ? '*' : c;
      } else if (c == '(' || c == ')') {
        depth += c == '(' ? 1 : -1;
      } else if (c == ' ' && i > 0 && !line.startsWith(" ", i + 1)) {
        boolean isClause = line.charAt(i - 1) == ',' || startsClause(line, i + 1);
        cost[i] =
            6 * depth
                + (isClause
                    ? (line.startsWith("AND ", i + 1) ? 6 : 0)
                    : line.startsWith("+ ", i + 1) ? 10 : 40);
      }
    }
    return -1;
  }

  private static boolean startsClause(String line, int start) {
    int end = start;
    while (end < line.length()
        && (Character.isLetterOrDigit(line.charAt(end)) || line.charAt(end) == '_')) {
      end++;
    }
    return end > start && CLAUSES.contains(line.substring(start, end));
  }
}
