package dev.starsmith.generator.sql;

import java.util.regex.Pattern;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** JSqlParser, set up for T-SQL and kept from text that would take it too long. */
public final class QueryParser {
  /** JSqlParser's time grows steeply with nesting. */
  private static final int DEEPEST = 8;

  private static final int LONGEST = 100_000;

  /** JSqlParser lacks this clause, which changes no column. */
  private static final Pattern ALL_VERSIONS = Pattern.compile("(?i)\\bFOR +SYSTEM_TIME +ALL\\b");

  private QueryParser() {}

  /** The query, or null if it cannot be read. */
  public static @Nullable Select parse(String sql) {
    if (sql.length() > LONGEST
        || sql.contains("]]")
        || CCJSqlParserUtil.getNestingDepth(sql) > DEEPEST) {
      return null;
    }
    try {
      Statement statement =
          CCJSqlParserUtil.newParser(
                  ALL_VERSIONS.matcher(sql).replaceAll(found -> " ".repeat(found.group().length())))
              .withSquareBracketQuotation(true)
              .withAllowComplexParsing(false)
              .Statement();
      return statement instanceof Select select ? select : null;
    } catch (ParseException | RuntimeException | StackOverflowError e) {
      return null;
    }
  }
}
