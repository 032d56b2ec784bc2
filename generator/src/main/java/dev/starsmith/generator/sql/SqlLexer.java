package dev.starsmith.generator.sql;

import java.util.ArrayList;
import java.util.List;

/** Finds the words, names, strings and comments in T-SQL. It knows no grammar. */
public final class SqlLexer {
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    COMMENT,
    SYMBOL
  }

  public record Token(Kind kind, String text, int start) {
    public int end() {
      return start + text.length();
    }

    public boolean is(char symbol) {
      return kind == Kind.SYMBOL && text.charAt(0) == symbol;
    }

    public boolean is(String word) {
      return kind == Kind.WORD && text.equalsIgnoreCase(word);
    }

    /** Whether it is a quoted name, or a word that is no number. */
    public boolean isName() {
      return kind == Kind.QUOTED_NAME || (kind == Kind.WORD && !Character.isDigit(text.charAt(0)));
    }

    /** The identifier without its quoting. */
    public String name() {
      if (kind != Kind.QUOTED_NAME) {
        return text;
      }
      String close = text.substring(text.length() - 1);
      return text.substring(1, text.length() - 1).replace(close + close, close);
    }
  }

  private SqlLexer() {}

  /**
   * Every token of a piece of T-SQL.
   *
   * @throws IllegalArgumentException if a string, a name or a comment is not closed
   */
  public static List<Token> tokens(String sql) {
    return scan(sql, true);
  }

  /** The tokens of a dotted name, in which an apostrophe or a dash is an ordinary character. */
  static List<Token> names(String text) {
    return scan(text, false);
  }

  private static List<Token> scan(String sql, boolean isCode) {
    List<Token> tokens = new ArrayList<>();
    int at = 0;
    while (at < sql.length()) {
      char c = sql.charAt(at);
      Kind kind = Kind.SYMBOL;
      int end = at + 1;
      if (Character.isWhitespace(c)) {
        at++;
        continue;
      } else if (c == '[' || c == '"') {
        kind = Kind.QUOTED_NAME;
        end = closing(sql, at, c == '[' ? ']' : '"');
      } else if (isCode && c == '\'') {
        kind = Kind.STRING;
        end = closing(sql, at, '\'');
      } else if (isCode && sql.startsWith("--", at)) {
        kind = Kind.COMMENT;
        end = sql.indexOf('\n', at) < 0 ? sql.length() : sql.indexOf('\n', at);
      } else if (isCode && sql.startsWith("/*", at)) {
        kind = Kind.COMMENT;
        end = endOfComment(sql, at);
      } else if (isWordPart(c)) {
        kind = Kind.WORD;
        while (end < sql.length() && isWordPart(sql.charAt(end))) {
          end++;
        }
      }
      tokens.add(new Token(kind, sql.substring(at, end), at));
      at = end;
    }
    return tokens;
  }

  private static boolean isWordPart(char c) {
    return Character.isUnicodeIdentifierPart(c) || c == '@' || c == '#' || c == '$';
  }

  private static int closing(String sql, int open, char close) {
    for (int at = sql.indexOf(close, open + 1); at >= 0; at = sql.indexOf(close, at + 2)) {
      if (at + 1 == sql.length() || sql.charAt(at + 1) != close) {
        return at + 1;
      }
    }
    throw new IllegalArgumentException("a " + sql.charAt(open) + " is never closed");
  }

  private static int endOfComment(String sql, int open) {
    int depth = 0;
    for (int at = open; at < sql.length(); at++) {
      if (sql.startsWith("/*", at)) {
        depth++;
        at++;
      } else if (sql.startsWith("*/", at)) {
        at++;
        if (--depth == 0) {
          return at + 1;
        }
      }
    }
    throw new IllegalArgumentException("a /* comment is never closed");
  }
}
