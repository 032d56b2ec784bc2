package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.runner.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The T-SQL expressions that loads share: same key, same value, text, hash and time. */
public final class Expressions {

  static final String EXACTLY = " COLLATE Latin1_General_100_BIN2";

  private static final SqlType SHORT_TEXT = SqlType.parse("nvarchar(50)");

  /** As text, money would keep only two of its four decimals. */
  static final SqlType ALL_OF_MONEY = SqlType.parse("decimal(19,4)");

  private Expressions() {}

  static boolean isMoney(SqlType type) {
    return type.base() == SqlType.Base.MONEY || type.base() == SqlType.Base.SMALLMONEY;
  }

  static String cast(String value, SqlType type) {
    return "CAST(" + value + " AS " + type + ")";
  }

  /** Conditions that must all hold, one to a line. */
  public static String all(List<String> conditions) {
    return conditions.isEmpty() ? "1 = 1" : String.join("\nAND ", conditions);
  }

  static List<String> each(List<SqlName> columns, String alias) {
    List<String> values = new ArrayList<>(columns.size());
    for (SqlName column : columns) {
      values.add(column.of(alias));
    }
    return values;
  }

  /** Keys compare by their collation. */
  static String sameKey(List<String> left, List<String> right) {
    List<String> equal = new ArrayList<>(left.size());
    for (int i = 0; i < left.size(); i++) {
      equal.add(left.get(i) + " = " + right.get(i));
    }
    return String.join(" AND ", equal);
  }

  static String sameKey(List<SqlName> key, String left, String right) {
    return sameKey(each(key, left), each(key, right));
  }

  /** Values compare exactly: case, accents, trailing spaces and offsets count, and NULL is NULL. */
  static String same(String left, String right, SqlType type) {
    String equal =
        exactly(comparable(left, type), comparable(right, type), type) + alike(left, right, type);
    return orBothNull(equal, left, right);
  }

  static String orBothNull(String equal, String left, String right) {
    return "(" + equal + " OR " + left + " IS NULL AND " + right + " IS NULL)";
  }

  /** Text in a code page is widened first, or the binary collation would lose characters. */
  static String comparable(String value, SqlType type) {
    int size = type.size() > 4000 ? SqlType.MAX : type.size();
    return type.isNarrowText() ? cast(value, new SqlType(SqlType.Base.NVARCHAR, size, 0)) : value;
  }

  /** Whether two {@link #comparable} values are the same and not NULL. */
  static String equal(String left, String right, SqlType type) {
    return exactly(left, right, type) + alike(left, right, type);
  }

  /**
   * Only the left side may carry an explicit collation out of a derived table, and this one then
   * wins.
   */
  private static String exactly(String left, String right, SqlType type) {
    return left + (type.isText() ? EXACTLY : "") + " = " + right;
  }

  /** What must follow {@code left = right} to make it exact. */
  private static String alike(String left, String right, SqlType type) {
    if (type.hasLength() && !type.isPadded()) {
      return " AND DATALENGTH(" + left + ") = DATALENGTH(" + right.replace(EXACTLY, "") + ")";
    }
    return type.base() == SqlType.Base.DATETIMEOFFSET
        ? " AND DATEPART(tzoffset, " + left + ") = DATEPART(tzoffset, " + right + ")"
        : "";
  }

  /** Terms for GROUP BY that keep apart what {@link #same} tells apart. */
  static List<String> distinguishing(String value, SqlType type) {
    if (type.isText()) {
      return List.of(value, comparable(value, type) + EXACTLY, "DATALENGTH(" + value + ")");
    }
    return List.of(value);
  }

  /** 1 unless all the conditions hold. An unknown condition counts as a difference. */
  static String differs(List<String> sameness) {
    return sameness.isEmpty()
        ? "0"
        : "CASE WHEN " + String.join("\n      AND ", sameness) + " THEN 0 ELSE 1 END";
  }

  /** A value as text that no other value of its type shares. */
  static String text(String value, SqlType type, Dialect dialect) {
    return switch (type.family()) {
      case TEXT -> cast(value, type.roomy()) + " COLLATE DATABASE_DEFAULT";
      case BINARY -> dialect.toHex(value);
      case FLOAT -> dialect.floatText(value);
      case INTEGER, GUID -> cast(value, SHORT_TEXT);
      case EXACT -> dialect.text(isMoney(type) ? cast(value, ALL_OF_MONEY) : value, SHORT_TEXT);
      case TIME -> dialect.text(value, SHORT_TEXT);
    };
  }

  /** A key as the control tables show it. */
  static String keyText(List<Field> key, String alias, Dialect dialect) {
    return key.stream()
        .map(part -> "COALESCE(" + keyPart(part, alias, dialect) + ", N'NULL')")
        .collect(Collectors.joining(" + N' | '\n    + "));
  }

  /** Trailing spaces make no other key, so they must make no other text. */
  private static String keyPart(Field part, String alias, Dialect dialect) {
    String text = text(part.of(alias), part.type(), dialect);
    return part.type().isText() ? "RTRIM(" + text + ")" : text;
  }

  /** SHA2_256 of values. Each has its length in front, so no two rows share a text. */
  static String hash(List<ColumnDef> columns, String alias, Dialect dialect) {
    StringBuilder hash = new StringBuilder("HASHBYTES('SHA2_256', CAST(N'' AS nvarchar(max))");
    for (ColumnDef column : columns) {
      String value = column.comparable(column.name().of(alias));
      String text = text(value, column.type(), dialect);
      String framed =
          column.type().isText()
              ? "CAST(DATALENGTH("
                  + cast(value, column.type().roomy())
                  + ") AS nvarchar(10)) + N':' + "
                  + text
              : text + " + N';'";
      hash.append("\n    + COALESCE(").append(framed).append(", N'~')");
    }
    return "CAST(" + hash + ") AS binary(32))";
  }

  static String dateKey(String date) {
    return "YEAR(" + date + ") * 10000 + MONTH(" + date + ") * 100 + DAY(" + date + ")";
  }

  static String zone(String name) {
    return " AT TIME ZONE '" + name + "'";
  }

  /** A datetime2 in a zone, in UTC. */
  static String localToUtc(String local, String zone, Dialect dialect) {
    return withinZones(
        local, cast(dialect.inZone(local, zone) + zone(Field.UTC), SqlType.DATETIME2), local);
  }

  /** Placeholder dates at either end of time would overflow in another zone. */
  static String withinZones(String time, String then, String otherwise) {
    return "CASE WHEN YEAR(%s) BETWEEN 1900 AND 9998\n     THEN %s\n     ELSE %s END"
        .formatted(time, then, otherwise);
  }

  static String offsetToUtc(String value) {
    return "CAST(SWITCHOFFSET(" + value + ", '+00:00') AS datetime2)";
  }

  /** A stored time, in UTC. */
  static String utc(String value, SqlType type, @Nullable String zone, Dialect dialect) {
    if (type.base() == SqlType.Base.DATETIMEOFFSET) {
      return offsetToUtc(value);
    }
    String time = type.base() == SqlType.Base.DATETIME2 ? value : cast(value, SqlType.DATETIME2);
    return zone == null ? time : localToUtc(time, zone, dialect);
  }

  /** The run's clock on the wall of a zone. */
  static String localClock(@Nullable String zone) {
    return zone == null ? "@At" : "CAST(@At" + zone("UTC") + zone(zone) + " AS datetime2)";
  }

  /** Temporary tables would take tempdb's collation, so text always names its own. */
  static String collate(Field field) {
    return field.type().isText()
        ? " COLLATE " + Objects.requireNonNullElse(field.collation(), "DATABASE_DEFAULT")
        : "";
  }

  static String declaration(Field field) {
    return field.name() + " " + field.type() + collate(field) + " NULL";
  }

  /** Whether two rows agree in a field: a key by its collation, any other exactly. */
  static String sameIn(Field field, String left, String right) {
    return field.isLookup() || field.isKey()
        ? orBothNull(field.of(left) + " = " + field.of(right), field.of(left), field.of(right))
        : same(field.of(left), field.of(right), field.type());
  }

  /** The name of an application lock. Babelfish shares lock names among its databases. */
  public static String lockName(SqlName control, String purpose) {
    String schema = Script.checksum(SqlName.fold(control.text())).substring(0, 8);
    return "CONCAT(N'starsmith:', DB_ID(), N':" + schema + ":" + purpose + "')";
  }
}
