package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.types.CodePage;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.Moments;
import dev.starsmith.sandbox.types.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads literals, and does in Java the easy conversions of known values, to save a round trip. */
public final class Constants {

  private static final Pattern ISO =
      Pattern.compile("(\\d{4})-?(\\d\\d)-?(\\d\\d)(?:[ T](\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,7})?))?");

  private Constants() {}

  public static Value literal(Expr.Literal literal, Collation collation) {
    String text = literal.text();
    return switch (literal.form()) {
      case NULL -> Value.NULL;
      case NUMBER -> number(text);
      case STRING ->
          string(
              collation.isUtf8() || isAscii(text) ? text : CodePage.narrow(text),
              Kind.VARCHAR,
              collation);
      case NSTRING -> string(text, Kind.NVARCHAR, collation);
      case BINARY -> {
        byte[] bytes = HexFormat.of().parseHex(text.length() % 2 == 0 ? text : "0" + text);
        yield Value.of(
            bytes,
            SqlType.sized(
                Kind.VARBINARY, bytes.length > 8000 ? SqlType.MAX : Math.max(1, bytes.length)));
      }
    };
  }

  private static Value string(String text, Kind kind, Collation collation) {
    SqlType type = SqlType.of(kind).collate(collation);
    int length =
        kind == Kind.VARCHAR && collation.isUtf8()
            ? text.getBytes(StandardCharsets.UTF_8).length
            : text.length();
    return Value.of(text, type.resize(length > type.longest() ? SqlType.MAX : Math.max(1, length)));
  }

  private static Value number(String text) {
    if (text.contains("e") || text.contains("E")) {
      double number = Double.parseDouble(text.replace("$", ""));
      if (Double.isInfinite(number)) {
        throw SqlError.compile(
            168,
            "The floating point value '%s' is out of the range of computer representation (8 bytes).",
            text);
      }
      return Value.of(number, SqlType.FLOAT);
    }
    if (text.startsWith("$")) {
      return Value.of(
          new BigDecimal(text.substring(1)).setScale(4, RoundingMode.HALF_UP),
          SqlType.of(Kind.MONEY));
    }
    BigDecimal number = new BigDecimal(text);
    if (!text.contains(".") && number.toBigInteger().bitLength() < 32) {
      return Value.of(number.longValue());
    }
    int precision = Math.max(number.precision(), number.scale());
    if (precision > 38) {
      throw SqlError.compile(
          1007,
          "The number '%s' is out of the range for numeric representation (maximum precision 38).",
          text);
    }
    return Value.of(
        number, new SqlType(Kind.NUMERIC, precision, number.scale(), Collation.DEFAULT));
  }

  static boolean isAscii(String text) {
    return text.chars().allMatch(c -> c < 128);
  }

  /** The converted value, or null to leave the conversion, and any error, to PostgreSQL. */
  static @Nullable Object convert(Object value, SqlType from, SqlType to, Casts.Mode mode) {
    Kind kind = to.kind();
    if (kind.isText() && (from.kind().isText() || value instanceof Long)) {
      String text = value.toString();
      if (!kind.isUnicode() && !isAscii(text)) {
        return null;
      }
      if (to.isMax()) {
        return text;
      }
      if (text.length() <= to.size()) {
        return kind.isPadded() ? text + " ".repeat(to.size() - text.length()) : text;
      }
      return mode != Casts.Mode.STORE && from.kind().isText() && isAscii(text)
          ? text.substring(0, to.size())
          : null;
    }
    if (kind.isBinary()
        && value instanceof byte[] bytes
        && (to.isMax() || bytes.length <= to.size())) {
      return kind.isPadded() ? Arrays.copyOf(bytes, to.size()) : bytes;
    }
    if (kind.isNumber()
        && (value instanceof Long || (value instanceof BigDecimal && !kind.isInteger()))
        && kind != Kind.REAL) {
      BigDecimal number = new BigDecimal(value.toString());
      if (kind == Kind.FLOAT) {
        return number.doubleValue();
      }
      if (kind == Kind.BIT) {
        return number.signum() == 0 ? 0L : 1L;
      }
      number = number.setScale(to.scale(), RoundingMode.HALF_UP);
      if (number.compareTo(Casts.least(to)) < 0 || number.compareTo(Casts.greatest(to)) > 0) {
        return null;
      }
      return kind.isInteger() ? (Object) number.longValue() : number;
    }
    return kind.isTemporal() && kind != Kind.TIME && kind != Kind.DATETIMEOFFSET
        ? moment(value, to)
        : null;
  }

  private static @Nullable Object moment(Object value, SqlType to) {
    LocalDateTime time =
        value instanceof LocalDateTime same
            ? same
            : value instanceof LocalDate day
                ? day.atStartOfDay()
                : value instanceof String text ? parse(text, to) : null;
    if (time == null) {
      return null;
    }
    LocalDateTime rounded = to.kind() == Kind.DATE ? time : Moments.round(time, to);
    List<LocalDate> range = Moments.range(to.kind());
    if (rounded.toLocalDate().isBefore(range.get(0))
        || rounded.toLocalDate().isAfter(range.get(1))) {
      return null;
    }
    return to.kind() == Kind.DATE ? rounded.toLocalDate() : rounded;
  }

  private static @Nullable LocalDateTime parse(String text, SqlType to) {
    Matcher iso = ISO.matcher(text);
    if (!iso.matches()
        || (text.charAt(4) == '-') != (text.charAt(7) == '-')
        || text.indexOf('T') == 8
        || (to.kind().isDayCount() && iso.group(5) != null && iso.group(5).length() > 4)) {
      return null;
    }
    try {
      return LocalDateTime.parse(
          iso.group(1)
              + "-"
              + iso.group(2)
              + "-"
              + iso.group(3)
              + "T"
              + (iso.group(4) == null ? "00:00" : iso.group(4)));
    } catch (DateTimeException e) {
      return null;
    }
  }
}
