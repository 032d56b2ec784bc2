package dev.starsmith.generator.types;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the manual says of conversions, worked out in Java with none of the compiler's code. */
final class Oracle {
  private static final Map<String, String> RANGES =
      Map.of(
          "bit", "0 1",
          "tinyint", "0 255",
          "smallint", "-32768 32767",
          "int", "-2147483648 2147483647",
          "bigint", "-9223372036854775808 9223372036854775807",
          "decimal(5,2)", "-999.99 999.99",
          "decimal(38,0)", "-%s %<s".formatted("9".repeat(38)),
          "smallmoney", "-214748.3648 214748.3647",
          "money", "-922337203685477.5808 922337203685477.5807");
  private static final String CLOCK = "\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?";
  private static final Pattern ISO =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ](" + CLOCK + ") ?(Z|[+-]\\d\\d:\\d\\d)?)?");

  private Oracle() {}

  private static boolean isNumber(String type) {
    return type.matches("bit|.*int|decimal.*|.*money|real|float");
  }

  static boolean isText(String type) {
    return type.matches(".*char.*|n?text");
  }

  private static boolean isBinary(String type) {
    return type.matches(".*binary.*|image");
  }

  /** Whether the table "Types that convert" has the pair. */
  static boolean converts(String from, String to, boolean isLocked) {
    if (isBinary(from) || isBinary(to)) {
      return isBinary(from) && isBinary(to);
    }
    if (isText(from) || isText(to)) {
      return isLocked || !from.matches(isText(to) ? ".*money|real|float" : "n?text");
    }
    if (to.contains("date")) {
      return from.contains("date") || isLocked && from.matches("int|bigint");
    }
    if (to.startsWith("time")) {
      return from.contains("time");
    }
    return isNumber(to) ? isNumber(from) : from.equals(to);
  }

  /** The value in a type, or null if its row is bad. */
  static @Nullable Object convert(Object value, String to) {
    try {
      if (isNumber(to)) {
        return number(value, to);
      }
      if (isText(to)) {
        return text(value, to);
      }
      if (isBinary(to)) {
        byte[] bytes = (byte[]) value;
        int length = to.startsWith("var") ? bytes.length : size(to);
        return bytes.length > size(to) ? null : Arrays.copyOf(bytes, length);
      }
      return to.equals("uniqueidentifier") ? identifier(value) : time(value, to);
    } catch (NumberFormatException | DateTimeException notOfThatType) {
      return null;
    }
  }

  private static int size(String type) {
    String digits = type.replaceAll(".*\\(|\\)|^\\w+$", "");
    return digits.matches("\\d+") ? Integer.parseInt(digits) : Integer.MAX_VALUE;
  }

  private static @Nullable Object number(Object value, String to) {
    String text = value.toString().strip().toLowerCase(Locale.ROOT);
    if (to.equals("bit") && text.matches("true|false")) {
      return text.equals("true") ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (!text.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?")) {
      return null;
    }
    BigDecimal number =
        value instanceof Double || value instanceof Float
            ? new BigDecimal(((Number) value).doubleValue())
            : new BigDecimal(text);
    String range = RANGES.get(to);
    if (range == null) {
      Number near =
          to.equals("real") ? (Number) number.floatValue() : (Number) number.doubleValue();
      return Double.isInfinite(near.doubleValue()) ? null : near;
    }
    BigDecimal least = new BigDecimal(range.substring(0, range.indexOf(' ')));
    BigDecimal most = new BigDecimal(range.substring(range.indexOf(' ') + 1));
    BigDecimal rounded = number.setScale(most.scale(), RoundingMode.HALF_UP);
    boolean losesFraction = to.matches("bit|.*int") && rounded.compareTo(number) != 0;
    return losesFraction || rounded.compareTo(least) < 0 || rounded.compareTo(most) > 0
        ? null
        : rounded;
  }

  private static @Nullable String text(Object value, String to) {
    String text = value instanceof String own ? own : shown(value);
    if (value instanceof BigDecimal number) {
      text = number.toPlainString();
    }
    boolean isPadded = !to.contains("var");
    String kept = isPadded ? text.stripTrailing() : text;
    if (kept.length() > size(to) || lacksCharacter(text, to)) {
      return null;
    }
    return isPadded ? kept + " ".repeat(size(to) - kept.length()) : kept;
  }

  static boolean lacksCharacter(Object value, String to) {
    return to.matches("(var)?char.*")
        && !Charset.forName("windows-1252").newEncoder().canEncode(value.toString());
  }

  private static @Nullable UUID identifier(Object value) {
    String text = value.toString().strip().replaceFirst("^\\{(.*)}$", "$1");
    return text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
        ? UUID.fromString(text)
        : null;
  }

  private static @Nullable Object time(Object value, String to) {
    String text = value.toString().strip();
    if (!to.startsWith("time")) {
      text = text.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3");
    }
    Matcher iso =
        ISO.matcher(to.startsWith("time") && text.matches(CLOCK) ? "1900-01-01 " + text : text);
    if (!iso.matches() || to.startsWith("time") && iso.group(2) == null) {
      return null;
    }
    LocalDateTime wall =
        LocalDate.parse(iso.group(1))
            .atTime(iso.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(iso.group(2)));
    return switch (to) {
      case "date" -> wall.toLocalDate();
      case "time(3)" -> rounded(wall, ChronoUnit.MILLIS).toLocalTime();
      case "smalldatetime" -> within(rounded(wall, ChronoUnit.MINUTES), "1900-01-01", "2079-06-06");
      case "datetime" -> {
        long ticks = Math.round(wall.getNano() * 300L / 1e9);
        LocalDateTime near = wall.withNano(0).plus(Math.round(ticks / 0.3), ChronoUnit.MILLIS);
        yield within(near, "1753-01-01", "9999-12-31");
      }
      case "datetime2(0)" -> rounded(wall, ChronoUnit.SECONDS);
      case "datetime2" -> wall;
      default ->
          rounded(wall, ChronoUnit.MILLIS)
              .atOffset(iso.group(3) == null ? ZoneOffset.UTC : ZoneOffset.of(iso.group(3)));
    };
  }

  private static LocalDateTime rounded(LocalDateTime time, ChronoUnit unit) {
    return time.plus(unit.getDuration().dividedBy(2)).truncatedTo(unit);
  }

  private static @Nullable LocalDateTime within(LocalDateTime time, String first, String last) {
    String day = time.toLocalDate().toString();
    return day.compareTo(first) < 0 || day.compareTo(last) > 0 ? null : time;
  }

  /** A value as text that is the same whichever class holds it. */
  static String shown(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag ? "1" : "0";
    }
    if (value instanceof Number number) {
      BigDecimal exact = new BigDecimal(number.toString()).stripTrailingZeros();
      return exact.scale() < -20 && !(value instanceof BigDecimal)
          ? exact.toString()
          : exact.toPlainString();
    }
    if (value instanceof UUID) {
      return value.toString().toUpperCase(Locale.ROOT);
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }

  /** Engines spell floats and times in their own ways, so such text is read back. */
  static String reread(String text, Object like) {
    try {
      if (like instanceof Float) {
        return shown(Float.valueOf(text.strip()));
      }
      if (like instanceof Double) {
        return shown(Double.valueOf(text.strip()));
      }
      String iso = text.strip().replaceFirst(" (?=\\d)", "T").replace(" ", "");
      if (like instanceof LocalTime) {
        return shown(LocalTime.parse(iso));
      }
      if (like instanceof LocalDateTime) {
        return shown(LocalDateTime.parse(iso));
      }
      return like instanceof OffsetDateTime ? shown(OffsetDateTime.parse(iso)) : text;
    } catch (NumberFormatException | DateTimeException notOfThatType) {
      return text;
    }
  }
}
