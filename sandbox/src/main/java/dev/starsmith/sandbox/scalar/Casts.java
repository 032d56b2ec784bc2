package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import dev.starsmith.sandbox.types.Wire;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Converts between types. A conversion that can neither fail nor change a value adds no SQL. */
public final class Casts {
  /**
   * How a conversion was asked for. STORE, into a column, fails where the others cut text short.
   */
  public enum Mode {
    IMPLICIT,
    STORE,
    CAST,
    TRY
  }

  /** The SQL of a conversion, which gives NULL for a value that it fails on. */
  record Attempt(String sql, boolean fallible) {}

  private Casts() {}

  public static Value implicit(Value value, SqlType type) {
    return convert(value, type, Mode.IMPLICIT, 0);
  }

  /** The type in which the branches of a CASE or the rows of a UNION meet, with its rank. */
  public static Value common(List<Value> values, String operation) {
    List<Value> typed = values.stream().filter(value -> !value.isUntypedNull()).toList();
    if (typed.isEmpty()) {
      return Value.NULL;
    }
    boolean decimal = typed.stream().anyMatch(value -> value.kind().isDecimal());
    SqlType type =
        typed.stream()
            .map(value -> decimal ? exact(value) : value.type())
            .reduce(SqlType::common)
            .orElseThrow();
    Value winner =
        type.kind().isText() ? Collations.merged(typed, type.kind(), operation) : Value.NULL;
    return Value.unknown(type.collate(winner.type().collation()))
        .ranked(winner.rank())
        .nullable(values.stream().anyMatch(Value::nullable));
  }

  /** The type that a value brings to decimal arithmetic, where a literal counts its digits only. */
  static SqlType exact(Value value) {
    return value.kind() == Kind.INT && !value.nullable() && value.constant() instanceof Long number
        ? SqlType.decimal(BigDecimal.valueOf(number).precision(), 0)
        : value.type();
  }

  public static Value convert(Value value, SqlType to, Mode mode, int style) {
    if (value.isUntypedNull()) {
      return Value.of(null, to);
    }
    if (value.type().equals(to)) {
      return value;
    }
    check(value.kind(), to.kind(), mode);
    if ((mode == Mode.CAST || mode == Mode.TRY) && to.kind().isText() && !to.kind().isUnicode()) {
      Collations.settled(value, "CONVERT");
    }
    Object folded =
        value.constant() == null || style != 0
            ? null
            : Constants.convert(value.constant(), value.type(), to, mode);
    if (folded != null || value.isNull()) {
      return Value.of(folded, to)
          .ranked(value.kind().isText() ? value.rank() : Value.Rank.DEFAULT)
          .nullable(value.nullable());
    }
    if (value.kind() == Kind.TIMESTAMP && to.kind().isText() && style != 0) {
      // A rowversion ignores the style.
      return convert(value, to, mode, 0);
    }
    SqlError badStyle = Styles.error(value.kind(), to.kind(), style);
    if (badStyle != null) {
      Value none = value.map("NULL", to);
      return mode == Mode.TRY ? none : orFail(none, value, badStyle);
    }
    Attempt attempt =
        to.kind().isText()
            ? TextCasts.toText(value, to, mode, style)
            : to.kind().isBinary()
                ? TextCasts.toBinary(value, to, mode, style)
                : to.kind().isNumber()
                    ? toNumber(value, to)
                    : to.kind().isTemporal() ? TimeCasts.toTime(value, to, style) : toGuid(value);
    if (value.kind().storage.equals(to.kind().storage)
        && (attempt.sql().equals(value.sql()) || attempt.sql().equals(value.text()))) {
      return value.as(to);
    }
    Value result =
        value
            .map(unlessTooLong(attempt.sql(), value, to), to)
            .nullable(value.nullable() || mode == Mode.TRY);
    if (!attempt.fallible() || mode == Mode.TRY) {
      return result;
    }
    return orFail(
        value.kind().isText() && to.kind().isTemporal()
            ? orFailAsDate(result, value, style)
            : result,
        value,
        failure(value.kind(), to.kind(), mode));
  }

  /** Text of more than 8,000 bytes converts to no number, date or GUID, even under TRY_CAST. */
  private static String unlessTooLong(String sql, Value value, SqlType to) {
    SqlType from = value.type();
    if (!from.kind().isText() || !from.isMax() || to.kind().isText() || to.kind().isBinary()) {
      return sql;
    }
    return "CASE WHEN octet_length(%1$s) > %2$s AND %3$s > %2$s THEN %4$s::%5$s ELSE (%6$s)::%5$s END"
        .formatted(
            value.text(),
            from.longest(),
            TextCasts.length(value.text(), from),
            fail(value, truncated()),
            to.storage(),
            sql);
  }

  /** Raises the errors of text that is no date for another reason than its syntax. */
  private static Value orFailAsDate(Value result, Value text, int style) {
    Kind to = result.kind();
    if (to.isDayCount()) {
      Value wellFormed =
          text.map(
              "CASE WHEN " + TimeCasts.parse(text, to, style) + " IS NOT NULL THEN '' END",
              text.type());
      return orFail(result, wellFormed, outOfRange(text.kind(), to));
    }
    if (!Styles.UNSEPARATED.contains(style)) {
      return result;
    }
    return orFail(
        result,
        text.map("substring(" + text.text() + " FROM '^ *\\d+[-/.]\\d+[-/.]\\d')", text.type()),
        SqlError.of(
            9807,
            "The input character string does not follow style %d, either change the input character string or use a different style.",
            style));
  }

  /** The SQL of a value in the form that an index needs, with immutable functions only. */
  public static String indexable(Value value) {
    return value.sql().replace("tsql.fail_when_reached(", "tsql.fail(");
  }

  /** Raises an error wherever a result is NULL although its input is not. */
  static Value orFail(Value result, Value input, SqlError error) {
    return result
        .map(
            "COALESCE("
                + result.sql()
                + ", "
                + fail(input, error)
                + "::"
                + result.type().storage()
                + ")",
            result.type())
        .nullable(result.nullable());
  }

  private static String fail(Value input, SqlError error) {
    return "tsql.fail_when_reached(%s, %s, %s)"
        .formatted(error.number(), Wire.quote(error.text()), input.text());
  }

  private static SqlError truncated() {
    return SqlError.of(8152, "String or binary data would be truncated.");
  }

  private static SqlError outOfRange(Kind from, Kind to) {
    return SqlError.of(
        242,
        "The conversion of a %s data type to a %s data type resulted in an out-of-range value.",
        from,
        to);
  }

  private static SqlError failure(Kind from, Kind to, Mode mode) {
    if (mode == Mode.STORE && ((to.isText() && !from.isNumber()) || to.isBinary())) {
      return truncated();
    }
    if (from.isText() && to == Kind.SMALLDATETIME) {
      return SqlError.of(
          295, "Conversion failed when converting character string to smalldatetime data type.");
    }
    if (to.isTemporal()) {
      return from.isText()
          ? SqlError.of(
              241, "Conversion failed when converting date and/or time from character string.")
          : outOfRange(from, to);
    }
    if (to == Kind.UNIQUEIDENTIFIER) {
      return SqlError.of(
          8169, "Conversion failed when converting from a character string to uniqueidentifier.");
    }
    if (from.isText() && to.isInteger() && to != Kind.BIGINT) {
      return SqlError.of(
          245, "Conversion failed when converting the %s value '%%s' to data type %s.", from, to);
    }
    if (from.isText() && to.isMoney()) {
      return SqlError.of(
          235, "Cannot convert a char value to money. The char value has incorrect syntax.");
    }
    Kind named = to.isDecimal() ? Kind.NUMERIC : to;
    if (from.isText()) {
      return SqlError.of(8114, "Error converting data type %s to %s.", from, named);
    }
    if (from.isInteger() && (to == Kind.TINYINT || to == Kind.SMALLINT)) {
      return SqlError.of(220, "Arithmetic overflow error for data type %s, value = %%s.", to);
    }
    return SqlError.of(
        8115, "Arithmetic overflow error converting %s to data type %s.", from, named);
  }

  private static void check(Kind from, Kind to, Mode mode) {
    boolean explicit = mode == Mode.CAST || mode == Mode.TRY;
    if ((from.isSpatial() && to.isText()) || (from.isText() && to.isSpatial())) {
      throw new Refusal("spatial values as text");
    }
    if (!possible(from, to) || !possible(to, from) || (from.isBinary() && to.isFloat())) {
      throw explicit
          ? SqlError.compile(
              529, "Explicit conversion from data type %s to %s is not allowed.", from, to)
          : SqlError.compile(206, "Operand type clash: %s is incompatible with %s", from, to);
    }
    if (!explicit
        && ((to.isBinary() && (from.isText() || from.isTemporal()))
            || (from.isDayCount() && to.isNumber())
            || ((from == Kind.XML || from.isSpatial()) && to != from))) {
      throw SqlError.compile(
          257,
          "Implicit conversion from data type %s to %s is not allowed. Use the CONVERT function to run this query.",
          from,
          to);
    }
  }

  private static boolean possible(Kind one, Kind other) {
    if (one.isSpatial()) {
      return other == one || (other.isBinary() && !other.isOpaque());
    }
    if (one == Kind.IMAGE) {
      return other.isBinary();
    }
    if (one.isOpaque()) {
      return other.isText() || (one == Kind.XML && other.isBinary());
    }
    if (one == Kind.UNIQUEIDENTIFIER) {
      return other.isText() || other.isBinary();
    }
    return !(one.isNumber() && other.isTemporal() && !other.isDayCount())
        && !(one == Kind.DATE && other == Kind.TIME);
  }

  private static Attempt toGuid(Value value) {
    return value.kind().isText()
        ? new Attempt("tsql.to_guid(" + value.text() + ")", true)
        : new Attempt(
            "encode(tsql.swap_guid(tsql.pad_right(" + value.sql() + ", 16)), 'hex')", false);
  }

  private static Attempt toNumber(Value value, SqlType to) {
    Kind from = value.kind();
    Kind kind = to.kind();
    String x = value.sql();
    if (from.isText()) {
      String reader =
          kind == Kind.BIT
              ? "bit"
              : kind.isInteger()
                  ? "integer"
                  : kind.isMoney() ? "money" : kind.isFloat() ? "float" : "decimal";
      x = "tsql.to_" + reader + "(" + value.text() + ")";
    } else if (from.isBinary()) {
      if (!kind.isInteger()) {
        throw new Refusal("converting " + from + " to " + kind);
      }
      return new Attempt(
          "tsql.pad_left("
              + x
              + ", "
              + to.bytes()
              + ")::"
              + kind.storage
              + (kind == Kind.BIT ? "::int4::bool::int4" : ""),
          false);
    } else if (from.isTemporal()) {
      x = "(extract(epoch FROM " + x + " - timestamp '1900-01-01') / 86400)";
    }
    if (kind == Kind.BIT) {
      return new Attempt("(" + x + " <> 0)::int4", from.isText());
    }
    if (kind == Kind.REAL && (from == Kind.FLOAT || from.isText())) {
      return new Attempt("tsql.within(" + x + ", -3.4028234e38, 3.4028234e38)", true);
    }
    if (kind.isFloat()) {
      return new Attempt(x, from.isText());
    }
    boolean exact = from.isNumber() && !from.isFloat();
    if (from.isFloat()) {
      x += "::float8::text::numeric";
    }
    if (!exact || value.type().scale() != to.scale()) {
      x =
          (kind.isInteger() && !from.isMoney() && !from.isTemporal() ? "trunc(" : "round(")
              + x
              + "::numeric, "
              + to.scale()
              + ")";
    }
    if (exact
        && greatest(value.type()).compareTo(greatest(to)) <= 0
        && least(value.type()).compareTo(least(to)) >= 0) {
      return new Attempt(x, false);
    }
    return new Attempt(
        "tsql.within("
            + x
            + ", "
            + least(to).toPlainString()
            + ", "
            + greatest(to).toPlainString()
            + ")",
        true);
  }

  static BigDecimal greatest(SqlType type) {
    if (type.kind().isDecimal()) {
      return new BigDecimal(BigInteger.TEN.pow(type.size()).subtract(BigInteger.ONE), type.scale());
    }
    return BigDecimal.valueOf(
        type.kind() == Kind.SMALLMONEY ? Integer.MAX_VALUE : type.kind().greatest(), type.scale());
  }

  static BigDecimal least(SqlType type) {
    if (type.kind().isDecimal()) {
      return greatest(type).negate();
    }
    return BigDecimal.valueOf(
        type.kind() == Kind.SMALLMONEY ? Integer.MIN_VALUE : type.kind().least(), type.scale());
  }
}
