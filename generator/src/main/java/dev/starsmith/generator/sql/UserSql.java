package dev.starsmith.generator.sql;

import dev.starsmith.generator.sql.SqlLexer.Kind;
import dev.starsmith.generator.sql.SqlLexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** T-SQL from a model. It reaches the output as written, and cannot reach outside its place. */
public record UserSql(String text) {
  private static final Set<String> NOT_A_COLUMN =
      Set.of("NULL", "CURRENT_TIMESTAMP", "CURRENT_USER", "SESSION_USER", "SYSTEM_USER");
  private static final Set<String> OPERATORS = Set.of("CASE", "COLLATE", "DISTINCT");
  private static final Set<String> BEFORE_COMPARED = Set.of("(", "AND", "OR", "NOT", "WHEN");
  private static final Set<String> COMPARISONS =
      Set.of("=", "<", ">", "!", "IS", "IN", "LIKE", "BETWEEN", "NOT");

  /** An expression that reads one column. */
  public static UserSql column(String name) {
    return new UserSql(new SqlName(name).toString());
  }

  /** Reads a model's {@code from}: one or more bare words are a column, as is a quoted name. */
  public static UserSql columnOrExpression(String written) {
    String text = enclosed(written).text();
    List<Token> tokens = SqlLexer.tokens(text);
    if (tokens.size() == 1 && tokens.get(0).kind() == Kind.QUOTED_NAME) {
      String name = tokens.get(0).name();
      if (name.isEmpty() || name.length() > SqlName.LONGEST) {
        throw new IllegalArgumentException("a name has 1 to 128 characters");
      }
      return column(name);
    }
    boolean isName =
        (Character.isLetter(text.charAt(0)) || text.charAt(0) == '_')
            && !NOT_A_COLUMN.contains(text.toUpperCase(Locale.ROOT))
            && tokens.stream().allMatch(token -> token.kind() == Kind.WORD)
            && (tokens.size() == 1 || !hasOperator(tokens));
    return isName && text.indexOf('\n') < 0 && text.length() <= SqlName.LONGEST
        ? column(text)
        : new UserSql(text);
  }

  private static boolean hasOperator(List<Token> tokens) {
    return tokens.stream().anyMatch(t -> isAny(t, OPERATORS))
        || tokens.stream().anyMatch(t -> t.is("AT")) && tokens.stream().anyMatch(t -> t.is("ZONE"));
  }

  /**
   * An expression or a query, which will stand inside parentheses. Semicolons around it are
   * dropped.
   *
   * @throws IllegalArgumentException if it could not stand there
   */
  public static UserSql enclosed(String written) {
    List<Token> code = code(written);
    int first = 0;
    int last = code.size();
    StringBuilder text = new StringBuilder(written);
    while (last > first && code.get(last - 1).is(';')) {
      text.setCharAt(code.get(--last).start(), ' ');
    }
    while (first < last && code.get(first).is(';')) {
      text.setCharAt(code.get(first++).start(), ' ');
    }
    if (first == last) {
      throw new IllegalArgumentException("it is empty");
    }
    int depth = 0;
    for (Token token : code.subList(first, last)) {
      depth += token.is('(') ? 1 : token.is(')') ? -1 : 0;
      if (depth < 0) {
        throw new IllegalArgumentException("a ) closes nothing");
      }
      if (token.is(';')) {
        throw new IllegalArgumentException("it holds more than one statement");
      }
    }
    if (depth > 0) {
      throw new IllegalArgumentException("a ( is never closed");
    }
    return new UserSql(text.toString().strip());
  }

  /**
   * Statements, which will stand inside a procedure.
   *
   * @throws IllegalArgumentException if they could not stand there
   */
  public static UserSql statements(String written) {
    List<Token> code = code(written);
    if (code.isEmpty()) {
      throw new IllegalArgumentException("it is empty");
    }
    for (Token token : code) {
      if (token.is("GO") || token.is("COMMIT") || token.is("ROLLBACK") || token.is("RETURN")) {
        throw new IllegalArgumentException(token.text() + " would end the load half-way");
      }
    }
    return new UserSql(written.strip());
  }

  private static List<Token> code(String sql) {
    return SqlLexer.tokens(sql).stream().filter(token -> token.kind() != Kind.COMMENT).toList();
  }

  List<Token> code() {
    return code(text);
  }

  /**
   * The first part of each name that a condition compares, outside its subqueries: a subset of the
   * columns that it reads, or their qualifiers.
   */
  public List<String> comparedNames() {
    List<Token> code = code();
    List<String> names = new ArrayList<>();
    int subqueryDepth = 0;
    for (int i = 0; i < code.size(); i++) {
      Token token = code.get(i);
      if (subqueryDepth > 0 || token.is("SELECT")) {
        subqueryDepth = Math.max(subqueryDepth, 1) + (token.is('(') ? 1 : token.is(')') ? -1 : 0);
      } else if (isColumnLike(token) && (i == 0 || isAny(code.get(i - 1), BEFORE_COMPARED))) {
        int end = i + 1;
        while (end < code.size() && code.get(end).is('.')) {
          end += 2;
        }
        if (end < code.size() && isAny(code.get(end), COMPARISONS)) {
          names.add(token.name());
        }
      }
    }
    return names;
  }

  private static boolean isColumnLike(Token token) {
    return token.isName()
        && "@$".indexOf(token.text().charAt(0)) < 0
        && !isAny(token, NOT_A_COLUMN)
        && !isAny(token, BEFORE_COMPARED)
        && !token.is("USER")
        && !token.is("CURRENT_DATE");
  }

  private static boolean isAny(Token token, Set<String> words) {
    return words.contains(token.text().toUpperCase(Locale.ROOT));
  }

  /** The column, if the expression is nothing else. */
  public @Nullable SqlName asColumn() {
    List<Token> tokens = text.startsWith("[") ? SqlLexer.tokens(text) : List.of();
    return tokens.size() == 1 ? new SqlName(tokens.get(0).name()) : null;
  }

  /** Every word and quoted name: a superset of the columns that the text reads. */
  public List<String> names() {
    return code(text).stream()
        .filter(token -> token.kind() == Kind.WORD || token.kind() == Kind.QUOTED_NAME)
        .map(Token::name)
        .filter(name -> !name.isEmpty() && !name.chars().allMatch(Character::isDigit))
        .toList();
  }

  /** Whether the text may name a table or a function, and so depends on its database. */
  public boolean namesObjects() {
    List<Token> code = code(text);
    for (int i = 1; i < code.size(); i++) {
      boolean isQualifier =
          code.get(i).is('.') && !Character.isDigit(code.get(i - 1).text().charAt(0));
      if (isQualifier || code.get(i).is("FROM")) {
        return true;
      }
    }
    return false;
  }

  /** Whether a star may stand for columns that the text does not name. */
  public boolean hasStar() {
    List<Token> code = code();
    for (int i = 2; i < code.size(); i++) {
      boolean endsItem = isAny(code.get(i), Set.of(",", ")", "FROM"));
      boolean isCount = i > 2 && isAny(code.get(i - 3), Set.of("COUNT", "COUNT_BIG"));
      if (code.get(i - 1).is('*') && endsItem && !isCount) {
        return true;
      }
    }
    return false;
  }

  public boolean hasLineComment() {
    return SqlLexer.tokens(text).stream().anyMatch(token -> token.text().startsWith("--"));
  }

  /** Whether a word stands outside all parentheses. */
  public boolean hasOuter(String word) {
    return outer(word) >= 0;
  }

  public boolean startsWith(String word) {
    return code(text).get(0).is(word);
  }

  /** The common table expressions of a query, without WITH, or null if it has none. */
  public @Nullable UserSql commonTables() {
    return startsWith("WITH")
        ? new UserSql(text.substring(code(text).get(0).end(), outer("SELECT")).strip())
        : null;
  }

  /** The query without its common table expressions. */
  public UserSql body() {
    return startsWith("WITH") ? new UserSql(text.substring(outer("SELECT"))) : this;
  }

  private int outer(String word) {
    int depth = 0;
    for (Token token : code(text)) {
      depth += token.is('(') ? 1 : token.is(')') ? -1 : 0;
      if (depth == 0 && token.is(word)) {
        return token.start();
      }
    }
    return -1;
  }

  /** The text, safe to indent and to follow with more T-SQL. */
  @Override
  public String toString() {
    if (text.indexOf('\n') < 0 && !text.contains("--")) {
      return text;
    }
    List<Token> tokens = SqlLexer.tokens(text);
    StringBuilder safe = new StringBuilder(text);
    for (Token token : tokens) {
      if (token.kind() == Kind.STRING || token.kind() == Kind.QUOTED_NAME) {
        safe.replace(token.start(), token.end(), token.text().replace('\n', SqlText.FIXED_BREAK));
      }
    }
    return tokens.get(tokens.size() - 1).text().startsWith("--") ? safe + "\n" : safe.toString();
  }
}
