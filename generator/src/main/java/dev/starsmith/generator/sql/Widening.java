package dev.starsmith.generator.sql;

import dev.starsmith.generator.sql.SqlType.Base;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which changes of a type keep every stored value as it is. */
public final class Widening {
  private Widening() {}

  public static boolean isSafe(SqlType from, SqlType to) {
    if (from.equals(to)) {
      return true;
    }
    return switch (from.family()) {
      case TEXT, BINARY ->
          to.family() == from.family()
              && to.isPadded() == from.isPadded()
              && (from.isNarrowText() || !to.isNarrowText())
              && length(to) >= length(from)
              && from.base() != Base.BINARY;
      case INTEGER, EXACT -> holds(to, from);
      case FLOAT -> to.base() == Base.FLOAT;
      case TIME ->
          to.base() == from.base()
              ? to.size() > from.size()
              : to.base() == Base.DATETIME2 && fitsDatetime2(from, to.size());
      case GUID -> false;
    };
  }

  /** A key may only get more room. More precision would make other keys of the same source rows. */
  public static boolean keepsKeys(SqlType from, SqlType to) {
    return from.equals(to) || from.hasLength() || (isExact(from) && decimals(from) == decimals(to));
  }

  /**
   * Whether a collation keeps apart all that another does. Null is the database's default, which is
   * taken to ignore no more than case.
   */
  public static boolean isStricter(@Nullable String from, @Nullable String to) {
    if (to == null) {
      return false;
    }
    List<String> was = sensitivities(from == null ? "CI_AS" : from);
    List<String> is = sensitivities(to);
    return is.containsAll(was) && is.size() > was.size();
  }

  private static List<String> sensitivities(String collation) {
    List<String> all = List.of("cs", "as", "ks", "ws", "vss", "bin");
    List<String> parts = List.of(SqlName.fold(collation).split("_"));
    return parts.contains("bin") || parts.contains("bin2")
        ? all
        : all.stream().filter(parts::contains).toList();
  }

  /** Whether SQL Server makes the change without touching a row or an index. */
  public static boolean isMetadataOnly(SqlType from, SqlType to) {
    return from.base() == to.base()
        && from.hasLength()
        && !from.isPadded()
        && to.size() != SqlType.MAX;
  }

  private static boolean fitsDatetime2(SqlType from, int digits) {
    return from.base() == Base.DATE
        || from.base() == Base.SMALLDATETIME
        || (from.base() == Base.DATETIME && digits == 7);
  }

  private static int length(SqlType type) {
    return type.size() == SqlType.MAX ? Integer.MAX_VALUE : type.size();
  }

  private static boolean isExact(SqlType type) {
    return type.family() == SqlType.Family.INTEGER || type.family() == SqlType.Family.EXACT;
  }

  private static boolean holds(SqlType to, SqlType from) {
    if (!isExact(to) || decimals(to) < decimals(from)) {
      return false;
    }
    if (to.base() == Base.DECIMAL) {
      return digits(to) >= digits(from);
    }
    // The other types do not hold every number of their last digit, nor tinyint a negative one.
    boolean keepsSign = to.base() != Base.TINYINT || from.base() == Base.BIT;
    return keepsSign && digits(to) > digits(from);
  }

  private static int digits(SqlType type) {
    return switch (type.base()) {
      case BIT -> 1;
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case SMALLMONEY -> 6;
      case INT -> 10;
      case MONEY -> 15;
      case BIGINT -> 19;
      default -> type.size() - type.scale();
    };
  }

  private static int decimals(SqlType type) {
    return type.base() == Base.MONEY || type.base() == Base.SMALLMONEY ? 4 : type.scale();
  }
}
