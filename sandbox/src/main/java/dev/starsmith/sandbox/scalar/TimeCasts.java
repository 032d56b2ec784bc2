package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.Moments;
import dev.starsmith.sandbox.types.SqlType;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Conversions to dates and times, and from them to text. */
final class TimeCasts {
  private static final Map<Integer, String> DAYS =
      Map.ofEntries(
          Map.entry(1, "MM/DD/YY"),
          Map.entry(2, "YY.MM.DD"),
          Map.entry(3, "DD/MM/YY"),
          Map.entry(12, "YYMMDD"),
          Map.entry(23, "YYYY-MM-DD"),
          Map.entry(101, "MM/DD/YYYY"),
          Map.entry(102, "YYYY.MM.DD"),
          Map.entry(103, "DD/MM/YYYY"),
          Map.entry(104, "DD.MM.YYYY"),
          Map.entry(105, "DD-MM-YYYY"),
          Map.entry(106, "DD Mon YYYY"),
          Map.entry(107, "Mon DD, YYYY"),
          Map.entry(110, "MM-DD-YYYY"),
          Map.entry(111, "YYYY/MM/DD"),
          Map.entry(112, "YYYYMMDD"),
          Map.entry(8, "HH24:MI:SS"),
          Map.entry(24, "HH24:MI:SS"),
          Map.entry(108, "HH24:MI:SS"));

  private TimeCasts() {}

  /** The SQL for the local date and time of any temporal value. */
  static String stamp(Value value) {
    return switch (value.kind()) {
      case DATE -> value.sql() + "::timestamp";
      case TIME -> "(date '1900-01-01' + " + value.sql() + ")";
      case DATETIMEOFFSET -> "tsql.local_of(" + value.sql() + ")";
      default -> value.sql();
    };
  }

  static String offset(Value value) {
    return value.kind() == Kind.DATETIMEOFFSET ? "tsql.offset_of(" + value.sql() + ")" : "0";
  }

  static Casts.Attempt toTime(Value value, SqlType to, int style) {
    Kind from = value.kind();
    Kind kind = to.kind();
    if (from.isBinary()) {
      throw new Refusal("converting binary to " + kind);
    }
    if (from == kind && value.type().scale() <= to.scale()) {
      return new Casts.Attempt(value.sql(), false);
    }
    String x =
        from.isText()
            ? parse(value, kind, style)
            : from.isNumber()
                ? "(timestamp '1900-01-01' + tsql.within("
                    + value.sql()
                    + "::float8, -53690, 2958464) * interval '1 day')"
                : from == Kind.DATETIMEOFFSET && style == 1 && kind != from
                    ? "tsql.utc_of(" + value.sql() + ")"
                    : stamp(value);
    int digits =
        from == Kind.DATE || from == Kind.SMALLDATETIME
            ? 0
            : from.hasFraction() ? value.type().scale() : 6;
    if (kind.isDayCount() ? from != Kind.SMALLDATETIME && from != Kind.DATE : digits > to.scale()) {
      x = round(x, to);
    }
    boolean narrower = kind.isDayCount() && from != Kind.SMALLDATETIME;
    return new Casts.Attempt(
        finish(
            narrower ? inRange(x, kind) : x,
            kind,
            from.isText() ? "tsql.text_offset(" + value.text() + ")" : offset(value)),
        narrower || from.isText());
  }

  /** The SQL that reads text as a timestamp, which is NULL if its syntax is wrong. */
  static String parse(Value text, Kind to, int style) {
    return "tsql.to_stamp(" + text.text() + ", " + to.isDayCount() + ", " + style + ")";
  }

  static String round(String x, SqlType type) {
    if (type.kind() == Kind.DATETIME) {
      return "tsql.to_ticks(" + x + ")";
    }
    if (type.kind() == Kind.SMALLDATETIME) {
      return "tsql.to_scale(tsql.to_ticks(" + x + "), 60000000)";
    }
    return type.kind() == Kind.DATE || type.scale() >= 6
        ? x
        : "tsql.to_scale(" + x + ", " + (int) Math.pow(10, 6 - type.scale()) + ")";
  }

  static String inRange(String x, Kind kind) {
    List<LocalDate> range = Moments.range(kind);
    return "tsql.within("
        + x
        + ", timestamp '"
        + range.get(0)
        + "', timestamp '"
        + range.get(1)
        + " 23:59:59.999999')";
  }

  /** Turns a local timestamp into what a cast to the kind's storage can take. */
  static String finish(String x, Kind kind, String offset) {
    return kind == Kind.DATETIMEOFFSET ? "tsql.from_local(" + x + ", " + offset + ")" : x;
  }

  static String render(Value value, int style) {
    Kind kind = value.kind();
    boolean utc = style == 127 && kind == Kind.DATETIMEOFFSET;
    String x = utc ? "tsql.utc_of(" + value.sql() + ")" : stamp(value);
    String zone =
        kind == Kind.DATETIMEOFFSET ? " || ' ' || tsql.offset_text(" + offset(value) + ")" : "";
    if (DAYS.containsKey(style)) {
      return "(to_char("
          + x
          + ", '"
          + DAYS.get(style)
          + "')"
          + (Styles.CLOCK.contains(style) ? zone : "")
          + ")";
    }
    if (style == 100 || (style == 0 && kind.isDayCount())) {
      String format =
          kind == Kind.DATE
              ? "Mon DD YYYY"
              : kind == Kind.TIME ? "FMHH12:MIAM" : "Mon DD YYYY HH12:MIAM";
      return "(regexp_replace(to_char("
          + x
          + ", '"
          + format
          + "'), ' 0(?=\\d[ :])', '  ', 'g')"
          + zone
          + ")";
    }
    if (!Set.of(0, 20, 21, 25, 120, 121, 126, 127).contains(style)) {
      throw new Refusal("CONVERT style " + style);
    }
    if (kind == Kind.DATE) {
      return "to_char(" + x + ", 'YYYY-MM-DD')";
    }
    boolean iso = style >= 126;
    int digits = style % 100 == 20 ? 0 : kind.isDayCount() ? 3 : value.type().scale();
    String format =
        (kind == Kind.TIME ? "" : "YYYY-MM-DD" + (iso ? "\"T\"" : " "))
            + "HH24:MI:SS"
            + (digits == 0 ? "" : digits == 7 ? ".US\"0\"" : ".FF" + digits);
    String text =
        "to_char("
            + x
            + (kind == Kind.DATETIME ? " + interval '500 microseconds'" : "")
            + ", '"
            + format
            + "')";
    if (iso && digits > 0) {
      text = "replace(" + text + ", '." + "0".repeat(digits) + "', '')";
    }
    if (kind != Kind.DATETIMEOFFSET) {
      return text;
    }
    return "("
        + text
        + " || "
        + (utc ? "'Z'" : (iso ? "" : "' ' || ") + "tsql.offset_text(" + offset(value) + ")")
        + ")";
  }
}
