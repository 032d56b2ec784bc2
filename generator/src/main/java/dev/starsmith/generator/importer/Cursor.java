package dev.starsmith.generator.importer;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlLexer;
import dev.starsmith.generator.sql.SqlLexer.Kind;
import dev.starsmith.generator.sql.SqlLexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Steps through T-SQL tokens. A method that meets what it cannot read throws {@link Stuck}. */
final class Cursor {
  /** The text is not what the reader needs at this offset. */
  static final class Stuck extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final int offset;

    Stuck(int offset, String message) {
      super(message);
      this.offset = offset;
    }
  }

  private final List<Token> tokens;
  private final int end;
  private int at;

  private Cursor(List<Token> tokens, int start, int end) {
    this.tokens = tokens;
    this.at = start;
    this.end = end;
  }

  static Cursor over(String sql) {
    try {
      List<Token> code =
          SqlLexer.tokens(sql).stream().filter(token -> token.kind() != Kind.COMMENT).toList();
      return new Cursor(code, 0, code.size());
    } catch (IllegalArgumentException e) {
      throw new Stuck(0, "in the batch that starts here, " + e.getMessage());
    }
  }

  boolean hasMore() {
    return at < end;
  }

  boolean sees(char symbol) {
    return hasMore() && tokens.get(at).is(symbol);
  }

  boolean seesAny(Set<String> upperCaseWords) {
    return hasMore() && upperCaseWords.contains(tokens.get(at).text().toUpperCase(Locale.ROOT));
  }

  boolean take(char symbol) {
    boolean isThere = sees(symbol);
    at += isThere ? 1 : 0;
    return isThere;
  }

  /** Moves past these words if they come next, all of them. */
  boolean take(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (at + i >= end || !tokens.get(at + i).is(words[i])) {
        return false;
      }
    }
    at += words.length;
    return true;
  }

  Token next() {
    if (!hasMore()) {
      throw stuck("the statement ends too early");
    }
    return tokens.get(at++);
  }

  /** Moves past one token, or past a whole pair of parentheses. */
  void skip() {
    if (sees('(')) {
      group();
    } else {
      next();
    }
  }

  boolean seesName() {
    return hasMore() && (tokens.get(at).kind() == Kind.WORD || isQuotedName());
  }

  String name() {
    if (!seesName()) {
      throw stuck("a name was expected");
    }
    return next().name();
  }

  private boolean isQuotedName() {
    return tokens.get(at).kind() == Kind.QUOTED_NAME && tokens.get(at).text().length() > 2;
  }

  /** A dotted name, without its server and database. */
  ObjectName objectName() {
    return objectName(database -> {});
  }

  /** The same, telling of a database that the name states. */
  ObjectName objectName(Consumer<String> database) {
    List<String> parts = new ArrayList<>(List.of(name()));
    while (take('.')) {
      parts.add(sees('.') ? "dbo" : name());
    }
    int last = parts.size() - 1;
    if (last > 1) {
      database.accept(parts.get(last - 2));
    }
    return ObjectName.of(last == 0 ? "dbo" : parts.get(last - 1), parts.get(last));
  }

  /** What stands inside the parentheses that come next. */
  Cursor group() {
    if (!take('(')) {
      throw stuck("a ( was expected");
    }
    int start = at;
    for (int depth = 1; at < end; at++) {
      depth += sees('(') ? 1 : sees(')') ? -1 : 0;
      if (depth == 0) {
        return new Cursor(tokens, start, at++);
      }
    }
    throw new Stuck(tokens.get(start - 1).start(), "this ( is never closed");
  }

  /** What comes before the first of these words or a semicolon, outside parentheses. */
  Cursor until(Set<String> upperCaseWords) {
    int start = at;
    while (hasMore() && !sees(';') && !seesAny(upperCaseWords)) {
      skip();
    }
    return new Cursor(tokens, start, at);
  }

  /** The rest, divided at the commas outside parentheses. */
  List<Cursor> items() {
    List<Cursor> items = new ArrayList<>();
    while (hasMore()) {
      int start = at;
      while (hasMore() && !sees(',')) {
        skip();
      }
      if (at > start) {
        items.add(new Cursor(tokens, start, at));
      }
      take(',');
    }
    return items;
  }

  /** The first name of each item in the parentheses that come next. */
  List<String> names() {
    return group().items().stream().map(Cursor::name).toList();
  }

  /** Where the next token starts, or else the last. */
  int offset() {
    return tokens.get(Math.min(at, tokens.size() - 1)).start();
  }

  /** The rest as it is written, without its comments and line breaks. It does not move. */
  String text() {
    StringBuilder text = new StringBuilder();
    for (int i = at; i < end; i++) {
      Token last = tokens.get(Math.max(at, i - 1));
      boolean isApart = tokens.get(i).start() > last.start() + last.text().length();
      text.append(isApart ? " " : "").append(tokens.get(i).text());
    }
    return text.toString();
  }

  private Stuck stuck(String message) {
    return new Stuck(offset(), message);
  }
}
