package dev.starsmith.generator.sql;

import dev.starsmith.generator.sql.SqlLexer.Kind;
import dev.starsmith.generator.sql.SqlLexer.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the tables, views and functions that T-SQL reads. It follows only the words around a name,
 * so it takes any statement. It cannot see into strings, and leaves out what a statement only
 * writes, the server's own objects, and those of linked servers.
 */
public final class ObjectFinder {
  private static final Set<String> JOINS = words("JOIN APPLY USING");
  private static final Set<String> ENDS_FROM =
      words(
          "WHERE GROUP HAVING ORDER UNION EXCEPT INTERSECT WINDOW OPTION SELECT VALUES SET INSERT"
              + " UPDATE DELETE MERGE DECLARE EXEC EXECUTE PRINT THROW RAISERROR IF WHILE BEGIN"
              + " DROP CREATE ALTER");
  private static final Set<String> BEFORE_OTHER_FROM = words("DELETE SYSTEM_TIME FETCH NEXT");
  private static final Set<String> SEARCHES = words("CONTAINSTABLE FREETEXTTABLE");
  private static final Set<String> ROWSETS =
      words(
          "OPENJSON OPENXML OPENQUERY OPENROWSET OPENDATASOURCE STRING_SPLIT GENERATE_SERIES"
              + " CHANGETABLE CONTAINSTABLE FREETEXTTABLE REGEXP_MATCHES REGEXP_SPLIT_TO_TABLE");
  private static final Set<String> SYSTEM_SCHEMAS = words("SYS INFORMATION_SCHEMA");
  private static final Pattern METHOD =
      Pattern.compile(
          "value|query|exist|nodes|modify|ToString|ST[A-Z][a-z]\\w*|GetLevel|GetAncestor"
              + "|GetDescendant|GetReparentedValue|IsDescendantOf");

  /** One level of parentheses. */
  private static final class Level {
    private final String opener;
    private boolean isInFrom;

    Level(String opener, boolean isInFrom) {
      this.opener = opener;
      this.isInFrom = isInFrom;
    }
  }

  private final List<NamedObject> found = new ArrayList<>();
  private final Set<String> commonTables = new HashSet<>(Set.of("_query"));
  private final Deque<Level> levels = new ArrayDeque<>();
  private List<Token> code = List.of();
  private boolean expectsTable;
  private String lastOpener = "";

  private ObjectFinder() {}

  /** The objects in the parts of one statement. A part sees the common tables of earlier ones. */
  public static List<NamedObject> in(List<UserSql> parts) {
    ObjectFinder finder = new ObjectFinder();
    parts.forEach(finder::scan);
    return List.copyOf(finder.found);
  }

  private static Set<String> words(String words) {
    return Set.of(words.split(" "));
  }

  private void scan(UserSql sql) {
    code = sql.code();
    levels.clear();
    levels.push(new Level("", false));
    expectsTable = false;
    int at = 0;
    while (at < code.size()) {
      if (code.get(at).isName()) {
        at = name(at);
      } else {
        symbol(at++);
      }
    }
  }

  private void symbol(int at) {
    boolean wasExpected = expectsTable;
    expectsTable = false;
    if (is(at, '(')) {
      levels.push(new Level(word(at - 1), wasExpected));
      expectsTable = wasExpected || SEARCHES.contains(word(at - 1));
    } else if (is(at, ')') && levels.size() > 1) {
      lastOpener = levels.pop().opener;
    } else if (is(at, ',')) {
      expectsTable = levels.element().isInFrom;
    } else if (is(at, ';')) {
      levels.element().isInFrom = false;
      commonTables.clear();
    }
  }

  /** Reads a keyword or a dotted name, and returns the place after it. */
  private int name(int start) {
    List<String> parts = new ArrayList<>(List.of(code.get(start).name()));
    int end = start + 1;
    while (is(end, '.')) {
      end++;
      parts.add(end < code.size() && code.get(end).isName() ? code.get(end++).name() : "");
    }
    String word = parts.size() == 1 && !is(start - 1, '.') ? word(start) : "";
    boolean isTable = expectsTable;
    expectsTable = false;
    if (word.equals("FROM")) {
      expectsTable = startsTables(start);
      levels.element().isInFrom |= expectsTable;
    } else if (JOINS.contains(word) && !isTable) {
      expectsTable = true;
    } else if (ENDS_FROM.contains(word)
        || (word.equals("FOR") && !word(end).equals("SYSTEM_TIME"))) {
      levels.element().isInFrom = false;
    } else if (isTable) {
      if (!(ROWSETS.contains(word) && is(end, '('))) {
        add(parts, is(end, '('), false);
      }
    } else if (parts.size() == 1) {
      if (startsCommonTable(start)) {
        commonTables.add(SqlName.fold(parts.get(0)));
      }
    } else if (is(end, '(') && !is(start - 1, '.') && !isWritten(start)) {
      add(parts, true, true);
    }
    return end;
  }

  /** FROM also stands in TRIM, IS DISTINCT FROM, FOR SYSTEM_TIME, FETCH, and before a target. */
  private boolean startsTables(int at) {
    String before = word(at - 1);
    boolean followsDeleteTop = is(at - 1, ')') && lastOpener.equals("TOP");
    return !BEFORE_OTHER_FROM.contains(before)
        && !before.equals("DISTINCT")
        && !followsDeleteTop
        && !levels.element().opener.equals("TRIM");
  }

  private boolean isWritten(int at) {
    return Set.of("INSERT", "INTO", "TABLE").contains(word(at - 1));
  }

  private boolean startsCommonTable(int at) {
    if (!word(at - 1).equals("WITH") && !is(at - 1, ',')) {
      return false;
    }
    int next = at + 1;
    if (is(next, '(')) {
      do {
        next += 2;
      } while (is(next, ','));
      next++;
    }
    return word(next).equals("AS") && is(next + 1, '(');
  }

  private void add(List<String> parts, boolean hasArguments, boolean isCall) {
    int size = parts.size();
    String first = parts.get(0);
    String last = parts.get(size - 1);
    String schema = size == 1 || parts.get(size - 2).isEmpty() ? "dbo" : parts.get(size - 2);
    boolean isMethod = hasArguments && size > 1 && METHOD.matcher(last).matches();
    boolean isLocal = first.startsWith("@") || first.startsWith("#") || last.startsWith("#");
    if (size > 3
        || last.isEmpty()
        || isMethod
        || isLocal
        || SYSTEM_SCHEMAS.contains(schema.toUpperCase(Locale.ROOT))
        || (size == 1 && commonTables.contains(SqlName.fold(last)))) {
      return;
    }
    SqlName database = size == 3 ? new SqlName(first) : null;
    found.add(new NamedObject(database, ObjectName.of(schema, last), isCall));
  }

  private boolean is(int at, char symbol) {
    return at >= 0 && at < code.size() && code.get(at).is(symbol);
  }

  private String word(int at) {
    boolean isWord = at >= 0 && at < code.size() && code.get(at).kind() == Kind.WORD;
    return isWord ? code.get(at).text().toUpperCase(Locale.ROOT) : "";
  }
}
