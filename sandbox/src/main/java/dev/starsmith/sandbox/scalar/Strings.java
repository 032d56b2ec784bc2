package dev.starsmith.sandbox.scalar;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import dev.starsmith.sandbox.types.Wire;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The string functions. */
public final class Strings {
  private Strings() {}

  static Value text(Value value) {
    return text(value, Collation.DEFAULT);
  }

  /** A value as text, converted as a string function would. */
  public static Value text(Value value, Collation collation) {
    return value.kind().isText()
        ? value
        : Casts.implicit(
            value, SqlType.sized(Kind.VARCHAR, TextCasts.width(value.type())).collate(collation));
  }

  /** The kind under whose rules strings are compared with each other. */
  static Kind comparedAs(List<Value> operands) {
    return operands.stream().anyMatch(operand -> operand.kind().isUnicode())
        ? Kind.NVARCHAR
        : Kind.VARCHAR;
  }

  /** Concatenates strings. The result is cut at 8,000 bytes unless one of them is MAX. */
  static Value join(List<Value> parts, boolean skipNulls) {
    Value winner = Collations.merged(parts, comparedAs(parts), skipNulls ? "concat" : "add");
    SqlType type =
        parts.stream()
            .map(Value::type)
            .reduce(SqlType::common)
            .orElseThrow()
            .varying()
            .collate(winner.type().collation());
    int total = parts.stream().mapToInt(part -> part.type().size()).sum();
    SqlType whole = type.resize(type.isMax() || total > type.longest() ? SqlType.MAX : total);
    Value result;
    if (!skipNulls && parts.stream().anyMatch(Value::isNull)) {
      result = Value.of(null, whole);
    } else if (type.kind().isText() && parts.stream().allMatch(Value::known)) {
      result =
          Value.of(
              parts.stream().map(part -> Objects.toString(part.constant(), "")).collect(joining()),
              whole);
    } else {
      result =
          Value.computed(
              parts.stream()
                  .map(
                      part ->
                          !type.kind().isText()
                              ? part.sql()
                              : skipNulls ? "COALESCE(" + part.text() + ", '')" : part.text())
                  .collect(joining(" || ")),
              whole);
    }
    return capped(result, type.isMax())
        .ranked(winner.rank())
        .nullable(!skipNulls && parts.stream().anyMatch(Value::nullable));
  }

  private static Value capped(Value value, boolean unlimited) {
    return unlimited || !value.type().isMax()
        ? value
        : Casts.implicit(value, value.type().resize(value.type().longest()));
  }

  /** The result of a function that can lengthen its first argument. */
  private static Value grown(String sql, List<Value> operands) {
    Value winner = Collations.winner(operands, "replace");
    SqlType type =
        operands.stream()
            .map(Value::type)
            .reduce(SqlType::common)
            .orElseThrow()
            .varying()
            .collate(winner.type().collation());
    return capped(winner.map(sql, type.resize(SqlType.MAX)), operands.get(0).type().isMax());
  }

  /** Defines a function whose result is no longer than its first argument. */
  private static void reshape(
      String name, int count, BiFunction<String, Functions.Arguments, String> body) {
    Functions.define(
        name,
        count,
        count,
        in -> {
          boolean bytes = in.get(0).kind().isBinary() && name.equals("SUBSTRING");
          Value value = bytes ? in.get(0) : Collations.settled(in.text(0), name);
          if (value.kind().isOpaque() && !name.equals("SUBSTRING")) {
            throw invalid(value, name);
          }
          return value.map(
              body.apply(bytes ? value.sql() : value.text(), in), value.type().varying());
        });
  }

  static SqlError invalid(Value value, String function) {
    return SqlError.compile(
        8116,
        "Argument data type %s is invalid for argument 1 of %s function.",
        value.isUntypedNull() ? "NULL" : value.kind(),
        function.toLowerCase(Locale.ROOT));
  }

  static void register() {
    reshape("LEFT", 2, (x, in) -> "left(" + x + ", tsql.counted(" + in.integer(1) + "))");
    reshape("RIGHT", 2, (x, in) -> "right(" + x + ", tsql.counted(" + in.integer(1) + "))");
    reshape(
        "SUBSTRING",
        3,
        (x, in) -> "substr(" + x + ", " + in.integer(1) + ", tsql.counted(" + in.integer(2) + "))");
    reshape("LTRIM", 1, (x, in) -> "ltrim(" + x + ")");
    reshape("RTRIM", 1, (x, in) -> "rtrim(" + x + ")");
    reshape("REVERSE", 1, (x, in) -> "reverse(" + x + ")");
    reshape("LOWER", 1, (x, in) -> "lower(" + x + " COLLATE pg_c_utf8)");
    reshape("UPPER", 1, (x, in) -> "upper(" + x + " COLLATE pg_c_utf8)");
    Functions.define(
        "CONCAT",
        2,
        254,
        in -> join(IntStream.range(0, in.size()).mapToObj(in::text).toList(), true));
    Functions.define(
        "LEN",
        1,
        1,
        in -> {
          if (in.get(0).kind().isOpaque()) {
            throw invalid(in.get(0), "LEN");
          }
          return count(
              in.get(0).kind().isBinary()
                  ? "length(" + in.get(0).sql() + ")"
                  : "tsql.units(rtrim(" + Collations.settled(in.text(0), "len").text() + "))",
              in.get(0));
        });
    Functions.define(
        "DATALENGTH",
        1,
        1,
        in -> {
          Value value = in.get(0);
          return count(
              value.kind().isBinary()
                  ? "length(" + value.sql() + ")"
                  : value.kind().isText()
                      ? TextCasts.length(value.text(), value.type())
                          + (value.kind().isUnicode() ? " * 2" : "")
                      : "CASE WHEN "
                          + value.sql()
                          + " IS NOT NULL THEN "
                          + value.type().bytes()
                          + " END",
              value);
        });
    registerSearches();
    registerCodes();
  }

  private static void registerSearches() {
    Functions.define(
        "REPLACE",
        3,
        3,
        in -> {
          List<Value> operands = List.of(in.text(0), in.text(1), in.text(2));
          String collate = searchCollation(operands, in.text(1), "replace");
          return grown(
              "replace("
                  + operands.stream()
                      .map(operand -> operand.text() + collate)
                      .collect(joining(", "))
                  + ")",
              operands);
        });
    Functions.define(
        "REPLICATE",
        2,
        2,
        in ->
            grown(
                "CASE WHEN "
                    + in.integer(1)
                    + " >= 0 THEN repeat("
                    + in.text(0).text()
                    + ", "
                    + in.integer(1)
                    + ") END",
                List.of(in.text(0))));
    Functions.define(
        "SPACE",
        1,
        1,
        in ->
            Functions.call(
                "REPLICATE",
                List.of(Value.of(" ", in.type(Kind.VARCHAR, 1)), in.get(0)),
                in.collation()));
    Functions.define(
        "STUFF",
        4,
        4,
        in ->
            grown(
                "CASE WHEN %2$s BETWEEN 1 AND length(%1$s) AND %3$s >= 0 THEN overlay(%1$s PLACING COALESCE(%4$s, '') FROM %2$s FOR %3$s) END"
                    .formatted(in.text(0).text(), in.integer(1), in.integer(2), in.text(3).text()),
                List.of(
                    Collations.settled(in.text(0), "stuff"),
                    Collations.settled(in.text(3), "stuff"))));
    Functions.define(
        "CHARINDEX",
        2,
        3,
        in -> {
          String collate =
              searchCollation(List.of(in.text(0), in.text(1)), in.text(0), "charindex");
          String start = in.size() > 2 ? "greatest(" + in.integer(2) + ", 1)" : "1";
          return count(
              "CASE WHEN %1$s = '' THEN 0 WHEN %1$s || %2$s IS NOT NULL THEN COALESCE(NULLIF(strpos(substr(%2$s, %3$s)%4$s, %1$s%4$s), 0) + %3$s - 1, 0) END"
                  .formatted(in.text(0).text(), in.text(1).text(), start, collate),
              in.get(1));
        });
    Functions.define(
        "PATINDEX",
        2,
        2,
        in -> {
          String flags =
              Collations.required(List.of(in.text(0), in.text(1)), "patindex").ignoresCase()
                  ? "i"
                  : "c";
          return count(
              "regexp_instr(%s, regexp_replace(tsql.like_regex(%s, ''), '^\\^\\.\\*', '') || '$', 1, 1, 0, '%s')"
                  .formatted(in.text(1).text(), in.text(0).text(), flags),
              in.get(1));
        });
  }

  private static void registerCodes() {
    Functions.define(
        "CHAR",
        1,
        1,
        in ->
            character(
                in,
                Kind.CHAR,
                127,
                "convert_from(substr(int4send(tsql.within("
                    + in.integer(0)
                    + ", 0, 255)), 4), 'WIN1252')"));
    Functions.define(
        "NCHAR",
        1,
        1,
        in ->
            character(in, Kind.NCHAR, 0xD7FF, "chr(tsql.within(" + in.integer(0) + ", 0, 65535))"));
    Functions.define(
        "UNICODE",
        1,
        1,
        in ->
            Value.computed(
                "NULLIF(ascii(" + Collations.settled(in.text(0), "unicode").text() + "), 0)",
                SqlType.INT));
    Functions.define(
        "ASCII",
        1,
        1,
        in ->
            Value.computed(
                "get_byte(convert_to(NULLIF(tsql.cp1252("
                    + in.text(0).text()
                    + "), ''), 'WIN1252'), 0)",
                SqlType.INT));
    Functions.define("QUOTENAME", 1, 2, Strings::quoteName);
    Functions.define("HASHBYTES", 2, 2, Strings::hash);
  }

  private static Value count(String sql, Value string) {
    return Value.computed(sql, string.type().isMax() ? SqlType.BIGINT : SqlType.INT);
  }

  /** A search for punctuation alone needs no collation, and is much faster without. */
  private static String searchCollation(List<Value> operands, Value sought, String operation) {
    Collation collation = Collations.required(operands, operation);
    return sought.constant() instanceof String text && text.chars().noneMatch(Character::isLetter)
        ? ""
        : " COLLATE " + collation.storage(comparedAs(operands));
  }

  private static Value character(Functions.Arguments in, Kind kind, int plain, String sql) {
    return in.get(0).constant() instanceof Long code && code >= 0 && code <= plain
        ? Value.of(Character.toString(code.intValue()), in.type(kind, 1))
        : Value.computed(sql, in.type(kind, 1));
  }

  private static Value quoteName(Functions.Arguments in) {
    String mark = in.size() > 1 ? in.keyword(1) : "[";
    String pair =
        Stream.of("[]", "''", "\"\"", "()", "<>", "{}", "``")
            .filter(marks -> marks.contains(mark))
            .findFirst()
            .orElse(null);
    Value name = in.text(0);
    SqlType type = SqlType.sized(Kind.NVARCHAR, 258).collate(name.type().collation());
    if (pair == null) {
      return Value.of(null, type);
    }
    String close = pair.substring(1);
    if (name.constant() instanceof String text) {
      return Value.of(
              text.length() > 128
                  ? null
                  : pair.charAt(0) + text.replace(close, close + close) + close,
              type)
          .ranked(name.rank());
    }
    return name.map(
        "CASE WHEN length(%1$s) <= 128 THEN %2$s || replace(%1$s, %3$s, %3$s || %3$s) || %3$s END"
            .formatted(name.text(), Wire.quote(pair.substring(0, 1)), Wire.quote(close)),
        type);
  }

  private static Value hash(Functions.Arguments in) {
    Value input = in.get(1);
    if (input.kind().isOpaque() || (!input.kind().isText() && !input.kind().isBinary())) {
      throw SqlError.compile(
          8116,
          "Argument data type %s is invalid for argument 2 of hashbytes function.",
          input.kind());
    }
    String bytes =
        Casts.convert(input, SqlType.sized(Kind.VARBINARY, SqlType.MAX), Casts.Mode.CAST, 0).sql();
    return Value.computed(
        switch (in.keyword(0)) {
          case "sha2_256" -> "sha256(" + bytes + ")";
          case "sha2_512" -> "sha512(" + bytes + ")";
          case "md5" -> "decode(md5(" + bytes + "), 'hex')";
          default -> throw new Refusal("HASHBYTES with " + in.keyword(0));
        },
        SqlType.sized(Kind.VARBINARY, 8000));
  }
}
