package dev.starsmith.generator.types;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** The types of sources and of models, and edge values of each source type. */
final class Samples {
  /** A value, and the T-SQL that makes it. */
  record Sample(Object value, String sql) {}

  static final String GUID = "6F9619FF-8B86-D011-B42D-00C04FC964FF";

  static final List<String> TARGETS =
      words(
          "bit|tinyint|smallint|int|bigint|decimal(5,2)|decimal(38,0)|smallmoney|money|real|float|date"
              + "|time(3)|smalldatetime|datetime|datetime2(0)|datetime2|datetimeoffset(3)|char(5)"
              + "|varchar(40)|nchar(5)|nvarchar(5)|nvarchar(max)|binary(2)|varbinary(3)"
              + "|varbinary(max)|uniqueidentifier");

  private static final List<String> TEXTS =
      words(
          "| |0|1|2| 12 |+7|-1|007|255|256|1.0|1.5|.5|5.|1.005|999.995|1e2|1E-2|1.5e+1|1e39|1e400"
              + "|2147483648|9223372036854775807|9223372036854775808"
              + "|1.000000000000000001|123456789012345678901234567890|214748.3648"
              + "|1.0000000000000000001|0.9999999999999999999|2.00000000000000000000"
              + "|1e-30|0E-20|20e-1"
              + "|1,5|-|+|.|e|1e|e1|1 5|- 5|5-|--5|1.2.3|$5|0x10|1d2|NaN|true|FALSE|yes"
              + "|2024-03-04|20240304|2024-02-30|20241301|2024-3-4|03/04/2024|2024|March 4 2024"
              + "|2024-03-04T10:11|2024-03-04 10:11:12.678|2024-03-04T23:59:59.9996|2024-03-04 24:00|2024-03-04 10:11:60"
              + "|2024-03-04T10:11:12Z|2024-03-04T23:30:00-05:00|2024-03-04 00:30:00 +09:00"
              + "|0001-01-01|1752-12-31|2079-06-07|9999-12-31|12:30|12:30:45.5|25:00|today"
              + "|abcde|abcdef|abcde |a\"b\\c|"
              + String.join("|", GUID, "{" + GUID + "}", GUID + "0", GUID.substring(1)));

  /** Rounded values avoid exact halves where engines differ, and keep to six digits of a second. */
  static final Map<String, List<Sample>> SOURCES = new LinkedHashMap<>();

  static {
    add("bit", BigDecimal::new, "0|1");
    add("tinyint", BigDecimal::new, "0|1|2|255");
    add("smallint", BigDecimal::new, "-32768|-1|1|999|1000|32767");
    add("int", BigDecimal::new, "-2147483648|0|214748|214749|20240304|20240230|240304|2147483647");
    add("bigint", BigDecimal::new, "-9223372036854775808|1|17521231|9223372036854775807");
    add("decimal(9,4)", BigDecimal::new, "0.0000|1.0000|0.5000|-1.0050|999.9950|99999.9999");
    add("decimal(38,0)", BigDecimal::new, "1|-9223372036854775809|" + "9".repeat(38));
    add("decimal(38,25)", BigDecimal::new, "1.%s1|2.%<s0".formatted("0".repeat(24)));
    add("smallmoney", BigDecimal::new, "1.0000|1.2345|-214748.3648");
    add("money", BigDecimal::new, "1.0000|1.0001|-1.0050|214748.3648|922337203685477.5807");
    add("real", Float::valueOf, "0|1|0.25|-1.75|16777216|3e38");
    add(
        "float",
        Double::valueOf,
        "0|1|0.1|0.30000000000000004|256|1234567.5|2147483648|1.25e-30|1e300");
    add("date", LocalDate::parse, "0001-01-01|1752-12-31|2024-02-29|2079-06-07|9999-12-31");
    add("time", LocalTime::parse, "00:00:00|12:30:45.678901");
    add("smalldatetime", LocalDateTime::parse, "1900-01-01T00:00:00|2079-06-06T23:59:00");
    add("datetime", LocalDateTime::parse, "1753-01-01T00:00:00|2024-03-04T23:59:59.990");
    add(
        "datetime2",
        LocalDateTime::parse,
        "0001-01-01T00:00:00|2024-03-04T10:11:12.678901|2024-12-31T23:59:59.999999"
            + "|9999-12-31T00:00:00");
    add(
        "datetimeoffset",
        OffsetDateTime::parse,
        "2024-03-04T23:30:00-05:00|2024-03-04T00:30:12.678901+09:00|1700-01-01T00:00:00+00:00");
    add("uniqueidentifier", UUID::fromString, GUID);
    texts("char(6)", words("12    |      |abcde |abcdef"));
    texts("nchar(10)", words("2024-03-04|1.5       |é         "));
    texts("varchar(50)", words("|1,5| 1.005 |1e2|20240304|2024-03-04T23:30:00-05:00|é|" + GUID));
    List<String> wide = new ArrayList<>(TEXTS);
    wide.addAll(words("é|Ω|日本|１２|²|" + "x".repeat(4001) + "|1" + " ".repeat(4000) + "x"));
    wide.addAll(List.of("2024-03-04" + " ".repeat(4000) + "x", GUID + " ".repeat(4000) + "x"));
    texts("nvarchar(max)", wide);
    texts("text", words("12|2024-03-04|abcdef"));
    texts("ntext", words("12|日本"));
    bytes("binary(2)", "0000|0aff");
    bytes("varbinary(max)", "|01|0100|010200|01020304|" + "ab".repeat(8001));
    bytes("image", "01|01020304");
  }

  private Samples() {}

  private static List<String> words(String joined) {
    return Stream.of(joined.split("\\|", -1)).toList();
  }

  private static void add(String type, Function<String, Object> parser, String values) {
    SOURCES.put(
        type,
        words(values).stream()
            .map(text -> new Sample(parser.apply(text), "CAST('" + text + "' AS " + type + ")"))
            .toList());
  }

  private static void texts(String type, List<String> values) {
    SOURCES.put(type, values.stream().map(text -> new Sample(text, "N'" + text + "'")).toList());
  }

  private static void bytes(String type, String values) {
    SOURCES.put(
        type,
        words(values).stream()
            .map(hex -> new Sample(HexFormat.of().parseHex(hex), "0x" + hex))
            .toList());
  }
}
