package dev.starsmith.generator.sql;

import java.util.ArrayList;
import java.util.List;

/** Puts any text into T-SQL so that it stays text, for the server and for sqlcmd. */
public final class SqlText {
  /** Stands for a line break inside a user's string until layout is done, so none is indented. */
  public static final char FIXED_BREAK = '\u0001';

  private static final int LONGEST_SHORT_STRING = 4000;

  private static final int PROSE_WIDTH = 64;

  private SqlText() {}

  /** An expression for a text: one literal, or several joined where sqlcmd would alter one. */
  public static String literal(String text) {
    String body = text.replace("'", "''");
    String safe =
        body.replace("$(", "$' + N'(")
            .replace("\r", "' + NCHAR(13) + N'")
            .replace("\n", "' + NCHAR(10) + N'");
    // Joined short strings are cut at 4,000 characters unless the first one is nvarchar(max).
    boolean mayBeCut = text.length() > LONGEST_SHORT_STRING && safe.length() != body.length();
    return (mayBeCut ? "CAST(N'' AS nvarchar(max)) + N'" : "N'") + safe + "'";
  }

  /** One literal, for places that take no expression. Its batch is made safe as a whole. */
  public static String argument(String text) {
    return "N'" + text.replace("'", "''").replace('\n', FIXED_BREAK) + "'";
  }

  /** A text as the lines of a {@code --} comment, without the dashes. */
  public static List<String> commentLines(String text) {
    return text.replace("$(", "$ (").strip().lines().map(String::stripTrailing).toList();
  }

  /** A message as an expression, in lines that leave room for the statement around them. */
  public static String prose(String text) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (text.length() - start > PROSE_WIDTH) {
      int space = text.lastIndexOf(' ', start + PROSE_WIDTH);
      if (space <= start) {
        break;
      }
      lines.add(literal(text.substring(start, space + 1)));
      start = space + 1;
    }
    lines.add(literal(text.substring(start)));
    return String.join("\n+ ", lines);
  }
}
