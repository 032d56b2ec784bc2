package dev.starsmith.generator.constructs;

import dev.starsmith.generator.sql.SqlLexer;
import dev.starsmith.generator.sql.SqlLexer.Kind;
import dev.starsmith.generator.sql.SqlLexer.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;

/**
 * Names the constructs in a script, and in its dynamic SQL. It has no grammar, so it notices what
 * nobody expected: the generator writes keywords in capitals, and puts a function's parenthesis
 * right after its name. A run of keywords is cut into the longest listed phrases, and what is left
 * over is a construct of its own.
 */
final class Finder {
  private static final Token NONE = new Token(Kind.SYMBOL, ";", -1);
  private static final Pattern KEYWORD = Pattern.compile("[A-Z][A-Z0-9_]+");
  private static final Pattern SYSTEM_PROCEDURE = Pattern.compile("(?i)[sx]p_\\w+");
  private static final Set<String> SYSTEM_SCHEMAS = Set.of("sys", "cdc", "information_schema");
  private static final Set<String> WRITES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE");
  private static final Pattern CLAUSE_OF_A_WRITE =
      Pattern.compile("FROM|TOP|OUTPUT|OPTION|WITH|.*JOIN|.*APPLY");
  private static final Pattern STATEMENTS =
      Pattern.compile(
          " *\\n|\\s*(SELECT|INSERT|UPDATE|DELETE|MERGE|CREATE|ALTER|DROP|GRANT|EXEC|FROM) ");
  private static final Pattern TYPE =
      Pattern.compile(
          "(big|small|tiny)?int|bit|decimal|numeric|(small)?money|float|real|date|time|"
              + "(small)?datetime(2|offset)?|n?(var)?char|n?text|(var)?binary|image|xml|sysname|"
              + "uniqueidentifier|rowversion|timestamp|sql_variant|hierarchyid|geo(graphy|metry)");

  private final Set<String> listed;

  Finder(Set<String> listed) {
    this.listed = listed;
  }

  /**
   * Reports each use of a construct, with its line.
   *
   * @param own pieces of SQL to pass over
   */
  void find(String sql, Collection<String> own, ObjIntConsumer<String> uses) {
    List<List<Token>> pieces = own.stream().map(Finder::code).toList();
    new Scan(sql, pieces, uses).run();
  }

  private static List<Token> code(String sql) {
    return SqlLexer.tokens(sql).stream().filter(token -> token.kind() != Kind.COMMENT).toList();
  }

  /** One pass over one text. */
  private final class Scan {
    private final String sql;
    private final List<List<Token>> own;
    private final ObjIntConsumer<String> uses;
    private final List<Token> tokens;

    /** The verb of the statement or subquery at each depth of parentheses. */
    private final Deque<String> verbs = new ArrayDeque<>(List.of(""));

    private int line = 1;
    private int counted;
    private int endOfDynamicSql;

    Scan(String sql, List<List<Token>> own, ObjIntConsumer<String> uses) {
      this.sql = sql;
      this.own = own;
      this.uses = uses;
      tokens = withoutOwn(code(sql));
    }

    private List<Token> withoutOwn(List<Token> all) {
      List<Token> kept = new ArrayList<>();
      for (int i = 0; i < all.size(); ) {
        int length = 0;
        for (List<Token> piece : own) {
          length = piece.size() > length && holds(all, i, piece) ? piece.size() : length;
        }
        kept.add(length == 0 ? all.get(i) : new Token(Kind.QUOTED_NAME, "[]", all.get(i).start()));
        i += Math.max(length, 1);
      }
      return kept;
    }

    private static boolean holds(List<Token> all, int from, List<Token> piece) {
      for (int i = 0; i < piece.size(); i++) {
        if (from + i == all.size() || !all.get(from + i).text().equals(piece.get(i).text())) {
          return false;
        }
      }
      return true;
    }

    void run() {
      for (int i = 0; i < tokens.size(); i++) {
        Token token = at(i);
        for (; counted < token.start(); counted++) {
          line += sql.charAt(counted) == '\n' ? 1 : 0;
        }
        if (token.kind() == Kind.SYMBOL) {
          symbol(i);
        } else if (token.kind() == Kind.STRING) {
          dynamicSql(i);
        } else if (token.is("GO")) {
          setVerb("");
        } else if (isKeyword(i)) {
          i += phrase(i) - 1;
        } else if (token.kind() == Kind.WORD) {
          word(i);
        }
      }
    }

    private Token at(int i) {
      return i < 0 || i >= tokens.size() ? NONE : tokens.get(i);
    }

    private boolean touchesNext(int i) {
      return at(i).end() == at(i + 1).start();
    }

    private boolean isCall(int i) {
      return at(i + 1).is('(') && touchesNext(i);
    }

    private boolean isKeyword(int i) {
      if (at(i).kind() != Kind.WORD || at(i).is("GO") || isCall(i)) {
        return false;
      }
      if (at(i - 1).is('.') || at(i - 1).is("COLLATE")) {
        return false;
      }
      return at(i - 1).is(';') || KEYWORD.matcher(at(i).text()).matches();
    }

    private void use(String construct) {
      uses.accept(construct, line);
    }

    private void setVerb(String verb) {
      verbs.pop();
      verbs.push(verb);
    }

    private void symbol(int i) {
      Token token = at(i);
      if (token.is('(')) {
        verbs.push("");
      } else if (token.is(')') && verbs.size() > 1) {
        verbs.pop();
      } else if (token.is(';')) {
        setVerb("");
      } else if (at(i + 1).is('=') && touchesNext(i) && "+-*/%&|^".contains(token.text())) {
        use("operator " + token.text() + "=");
      } else if ("%&|^~".contains(token.text())) {
        use("operator " + token.text());
      }
    }

    /** Reports the phrase that starts at a keyword, and returns its number of words. */
    private int phrase(int from) {
      int length = listedLength(from);
      if (length == 0) {
        do {
          length++;
        } while (isKeyword(from + length) && listedLength(from + length) == 0);
      }
      String phrase = words(from, length);
      String verb = verbs.element();
      String first = words(from, 1);
      use(phrase);
      if (WRITES.contains(verb) && CLAUSE_OF_A_WRITE.matcher(phrase).matches()) {
        use(verb + " ... " + phrase);
      } else if (!verb.equals("MERGE") && (WRITES.contains(first) || first.equals("SELECT"))) {
        setVerb(first);
      }
      return length;
    }

    private int listedLength(int from) {
      int longest = 0;
      for (int length = 1; isKeyword(from + length - 1); length++) {
        longest = listed.contains(words(from, length)) ? length : longest;
      }
      return longest;
    }

    private String words(int from, int length) {
      StringBuilder words = new StringBuilder(at(from).text());
      for (int i = 1; i < length; i++) {
        words.append(' ').append(at(from + i).text());
      }
      return words.toString().toUpperCase(Locale.ROOT);
    }

    private void word(int i) {
      String text = at(i).text();
      if (text.startsWith("@@") || text.startsWith("$") || text.startsWith("__$")) {
        use(text);
      } else if (SYSTEM_PROCEDURE.matcher(text).matches()) {
        use(text);
      } else if (SYSTEM_SCHEMAS.contains(text.toLowerCase(Locale.ROOT)) && at(i + 1).is('.')) {
        String name = at(i + 2).name().replaceFirst("(_changes)_.*", "$1");
        if (!SYSTEM_PROCEDURE.matcher(name).matches() && !name.startsWith("@")) {
          use(text + "." + name);
        }
      } else if (at(i - 1).is("COLLATE")) {
        use(
            "COLLATE "
                + text.replaceFirst(".*_(BIN2?)$", "$1").replaceFirst(".*_C[IS]_.*", "name"));
      } else if (TYPE.matcher(text).matches() && !at(i - 1).is('.')) {
        use("type " + text);
      } else if (isCall(i) && !SYSTEM_SCHEMAS.contains(at(i - 2).text())) {
        call(i);
      }
    }

    private void call(int i) {
      String name = words(i, 1);
      List<Integer> commas = new ArrayList<>();
      int as = i;
      int end = i + 2;
      for (int depth = 0; end < tokens.size() && (depth > 0 || !at(end).is(')')); end++) {
        depth += at(end).is('(') ? 1 : at(end).is(')') ? -1 : 0;
        as = depth == 0 && at(end).is("AS") ? end : as;
        if (depth == 0 && at(end).is(',')) {
          commas.add(end);
        }
      }
      String first = at(i + 2).text();
      if (name.endsWith("CAST") || name.endsWith("PARSE")) {
        use(name + " to " + at(as + 1).text());
      } else if (name.endsWith("CONVERT")) {
        use(name + " to " + first + (commas.size() < 2 ? "" : " style " + at(end - 1).text()));
      } else if (name.startsWith("DATE") && first.matches("[a-z_]+") && at(i + 3).is(',')) {
        use(name + "(" + first + ")");
      } else {
        use(name + "()" + (at(end + 1).is("OVER") ? " OVER" : ""));
      }
    }

    /** Scans a string that holds statements, with those that are joined to it. */
    private void dynamicSql(int from) {
      if (from < endOfDynamicSql || !holdsStatements(from)) {
        return;
      }
      StringBuilder text = new StringBuilder();
      int i = from;
      for (int depth = 0; depth >= 0 && !at(i).is(';') && (depth > 0 || !at(i).is(',')); i++) {
        depth += at(i).is('(') ? 1 : at(i).is(')') ? -1 : 0;
        if (depth == 0 && at(i).kind() == Kind.STRING) {
          text.append(content(at(i)));
        } else if (depth == 0 && at(i).is('+') && at(i + 2).kind() != Kind.STRING) {
          text.append("@Spliced");
        }
      }
      endOfDynamicSql = i;
      int first = line;
      new Scan(text.toString(), own, (name, inner) -> uses.accept(name, first + inner - 1)).run();
    }

    private boolean holdsStatements(int i) {
      return STATEMENTS.matcher(content(at(i))).lookingAt()
          || at(i - 2).is('(') && at(i - 3).is("EXEC")
          || at(i - 2).is("sp_executesql")
          || at(i - 2).is('=') && at(i - 3).is("@Sql");
    }

    private static String content(Token string) {
      return string.text().substring(1, string.text().length() - 1).replace("''", "'");
    }
  }
}
