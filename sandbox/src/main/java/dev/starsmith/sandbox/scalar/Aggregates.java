package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The aggregate and window functions. */
public final class Aggregates {
  private static final Set<String> GROUPING =
      Set.of("COUNT", "COUNT_BIG", "SUM", "AVG", "MIN", "MAX", "STDEV", "VAR");
  private static final Set<String> WINDOWED =
      Set.of(
          "ROW_NUMBER", "RANK", "DENSE_RANK", "NTILE", "LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE");

  private Aggregates() {}

  public static boolean isAggregate(String name) {
    return GROUPING.contains(name);
  }

  public static boolean needsWindow(String name) {
    return WINDOWED.contains(name);
  }

  /** Binds a call. {@code over} is its finished OVER clause or empty; COUNT(*) has no arguments. */
  public static Value call(String name, List<Value> arguments, boolean distinct, String over) {
    if (Set.of("ROW_NUMBER", "RANK", "DENSE_RANK").contains(name)) {
      Functions.checkCount(name, arguments.size(), 0, 0);
      return Value.computed(name + "()" + over, SqlType.BIGINT);
    }
    SqlType counter = name.equals("COUNT") ? SqlType.INT : SqlType.BIGINT;
    if (name.startsWith("COUNT") && arguments.isEmpty()) {
      return Value.computed("count(*)" + over, counter);
    }
    Functions.checkCount(
        name, arguments.size(), 1, name.equals("LAG") || name.equals("LEAD") ? 3 : 1);
    Value value = arguments.get(0);
    Kind kind = value.kind();
    String tail =
        (distinct
                ? "(DISTINCT " + Predicates.key(Predicates.comparable(value, "DISTINCT")).sql()
                : "(" + value.sql())
            + ")"
            + over;
    if (name.equals("NTILE")) {
      return Value.computed(
          "ntile(" + Casts.implicit(value, SqlType.INT).sql() + ")" + over, counter);
    }
    if (value.isUntypedNull()) {
      throw SqlError.compile(
          8117,
          "Operand data type NULL is invalid for %s operator.",
          name.toLowerCase(Locale.ROOT));
    }
    if (needsWindow(name)) {
      String more =
          (arguments.size() > 1 ? ", " + Casts.implicit(arguments.get(1), SqlType.INT).sql() : "")
              + (arguments.size() > 2
                  ? ", " + Casts.implicit(arguments.get(2), value.type()).sql()
                  : "");
      return value.map(name + "(" + value.sql() + more + ")" + over, value.type());
    }
    if (kind.isOpaque() || (kind == Kind.BIT && !name.startsWith("COUNT"))) {
      throw Arithmetic.invalid(kind, name.toLowerCase(Locale.ROOT));
    }
    if (name.startsWith("COUNT")) {
      return Value.computed("count" + tail, counter);
    }
    if (name.equals("MIN") || name.equals("MAX")) {
      return Predicates.comparable(value, name)
          .map(
              kind == Kind.UNIQUEIDENTIFIER ? name + "(" + value.text() + ")" + over : name + tail,
              value.type());
    }
    if (!kind.isNumber()) {
      throw Arithmetic.invalid(kind, name.toLowerCase(Locale.ROOT));
    }
    if (name.equals("STDEV") || name.equals("VAR")) {
      return Value.computed(
          (name.equals("VAR") ? "var_samp" : "stddev_samp") + tail, SqlType.FLOAT);
    }
    SqlType type =
        kind.isInteger()
            ? value.type().common(SqlType.INT)
            : kind.isMoney()
                ? SqlType.of(Kind.MONEY)
                : kind.isFloat() ? SqlType.FLOAT : value.type().resize(38);
    if (kind == Kind.REAL) {
      tail = (distinct ? "(DISTINCT " : "(") + value.sql() + "::float8)" + over;
    }
    if (name.equals("SUM") || kind.isFloat()) {
      return Value.computed(name + tail, type);
    }
    type = kind.isDecimal() ? type.rescale(Math.max(6, type.scale())) : type;
    return Value.computed("trunc(avg" + tail + ", " + type.scale() + ")", type);
  }
}
