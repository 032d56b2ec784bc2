package dev.starsmith.generator.plan;

import static dev.starsmith.generator.plan.TypePairs.Verdict.ALLOWED;
import static dev.starsmith.generator.plan.TypePairs.Verdict.LOCKED;
import static dev.starsmith.generator.plan.TypePairs.Verdict.REFUSED;

import java.util.List;
import java.util.stream.Stream;

/**
 * Which source types may be read as what. The compiler holds a lock to these rules, and {@code
 * etl.CheckSource} is generated from them.
 */
public final class TypePairs {
  public enum Verdict {
    ALLOWED,
    /** Allowed only where a lock says what the source's type is. */
    LOCKED,
    REFUSED
  }

  /**
   * A type of the catalog.
   *
   * @param kind what the rules call it
   * @param digits how many a whole number can have
   */
  public record Type(String name, String kind, int digits) {}

  /**
   * The first rule that has both kinds decides.
   *
   * @param from kinds with spaces between them, or {@code *} for any
   * @param to the same, where a feed's column counts as the kind of its feed
   * @param cure a {@code from} that works, with {@code ?} for the value. For a feed, a sentence
   */
  public record Rule(String from, String to, Verdict verdict, String cure) {
    private static boolean has(String kinds, String kind) {
      return kinds.equals("*") || (" " + kinds + " ").contains(" " + kind + " ");
    }

    /** The cure for a value. */
    public String cureFor(String value) {
      return cure.replace("?", value);
    }
  }

  private static final String INTEGERS = "short int bigint";
  private static final String NUMBERS = "bit " + INTEGERS + " decimal money float";
  private static final String DATED = "date datetime";

  public static final List<Type> TYPES =
      Stream.of(
              Stream.of(
                  new Type("bit", "bit", 1),
                  new Type("tinyint", "short", 3),
                  new Type("smallint", "short", 5),
                  new Type("int", "int", 10),
                  new Type("bigint", "bigint", 19)),
              kind("decimal", "decimal"),
              kind("money", "smallmoney money"),
              kind("float", "real float"),
              kind("text", "char varchar nchar nvarchar"),
              kind("oldtext", "text ntext"),
              kind("date", "date"),
              kind("time", "time"),
              kind("datetime", "smalldatetime datetime datetime2 datetimeoffset"),
              kind("guid", "uniqueidentifier"),
              kind("binary", "binary varbinary image"),
              kind("rowversion", "rowversion"),
              kind("spatial", "geography geometry"),
              kind("wrapped", "xml hierarchyid sql_variant"))
          .flatMap(types -> types)
          .toList();

  public static final List<Rule> RULES =
      List.of(
          allowed(DATED + " text", "feed:watermark"),
          refused(
              NUMBERS,
              "feed:watermark",
              "For a rising integer, write `changes: {sequence: Column}`"),
          refused(
              "rowversion",
              "feed:watermark feed:sequence",
              "Write `changes: {rowversion: Column}`"),
          refused("*", "feed:watermark", "Name a date, a date with a time, or text that holds one"),
          allowed("rowversion", "feed:rowversion"),
          refused(
              INTEGERS,
              "feed:rowversion",
              "For a rising integer, write `changes: {sequence: Column}`"),
          refused("*", "feed:rowversion", "Name a column of the type rowversion"),
          allowed(INTEGERS, "feed:sequence"),
          refused("*", "feed:sequence", "Name an integer, such as CAST(? AS bigint)"),
          allowed(NUMBERS + " text", NUMBERS),
          allowed("text", DATED + " time guid"),
          allowed("text oldtext bit " + INTEGERS + " decimal " + DATED + " time guid", "text"),
          allowed(DATED, DATED),
          allowed("datetime time", "time"),
          allowed("binary rowversion spatial", "binary"),
          allowed("guid", "guid"),
          new Rule("int bigint", DATED, LOCKED, "CAST(? AS varchar(20))"),
          new Rule("float", "text", LOCKED, "CONVERT(varchar(30), ?, 3)"),
          new Rule("money", "text", LOCKED, "CAST(? AS decimal(19,4))"),
          new Rule(
              "oldtext", NUMBERS + " " + DATED + " time guid", LOCKED, "CAST(? AS nvarchar(max))"),
          new Rule("wrapped", "text", LOCKED, "CAST(? AS nvarchar(max))"),
          new Rule("rowversion", "bigint", LOCKED, "CAST(? AS bigint)"),
          refused("oldtext", "binary", "CAST(CAST(? AS nvarchar(max)) AS varbinary(max))"),
          refused("*", "binary", "CAST(? AS varbinary(max))"),
          refused("binary rowversion", NUMBERS, "CAST(CAST(? AS varbinary(8)) AS bigint)"),
          refused("binary", "guid", "CAST(CAST(? AS varbinary(16)) AS uniqueidentifier)"),
          refused("binary rowversion", "*", "CONVERT(varchar(max), CAST(? AS varbinary(max)), 1)"),
          refused("date time", DATED + " time", "CAST(? AS datetime2)"),
          refused(DATED, NUMBERS, "CONVERT(char(8), ?, 112)"),
          refused("time", NUMBERS, "DATEDIFF(second, CAST('00:00' AS time), ?)"),
          refused(NUMBERS, DATED, "CAST(CAST(? AS bigint) AS varchar(20))"),
          refused(NUMBERS, "time", "DATEADD(second, CAST(? AS int), CAST('00:00' AS time))"),
          refused("*", "*", "CAST(? AS nvarchar(max))"));

  private TypePairs() {}

  private static Stream<Type> kind(String kind, String names) {
    return Stream.of(names.split(" ")).map(name -> new Type(name, kind, 0));
  }

  private static Rule allowed(String from, String to) {
    return new Rule(from, to, ALLOWED, "");
  }

  private static Rule refused(String from, String to, String cure) {
    return new Rule(from, to, REFUSED, cure);
  }

  /** The kind of a type, by its name without a size. */
  public static String kindOf(String name) {
    return TYPES.stream()
        .filter(type -> type.name.equals(name))
        .map(Type::kind)
        .findFirst()
        .orElse("other");
  }

  public static Rule rule(String fromKind, String toKind) {
    return RULES.stream()
        .filter(rule -> Rule.has(rule.from, fromKind) && Rule.has(rule.to, toKind))
        .findFirst()
        .orElseThrow();
  }
}
