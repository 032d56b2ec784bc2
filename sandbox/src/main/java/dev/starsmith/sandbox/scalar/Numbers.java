package dev.starsmith.sandbox.scalar;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import java.util.List;
import java.util.Map;

/** The mathematical functions. */
final class Numbers {
  private Numbers() {}

  /** The first argument, in the type that these functions return for it. */
  private static Value number(Functions.Arguments in) {
    Kind kind = in.get(0).kind();
    SqlType type =
        kind.isInteger() && kind != Kind.BIT
            ? in.get(0).type().common(SqlType.INT)
            : kind.isMoney()
                ? SqlType.of(Kind.MONEY)
                : kind.isDecimal() ? in.get(0).type() : SqlType.FLOAT;
    return Casts.implicit(in.get(0), type);
  }

  private static String real(Functions.Arguments in, int index) {
    return Casts.implicit(in.get(index), SqlType.FLOAT).sql();
  }

  static void register() {
    for (String name : List.of("ABS", "SIGN", "FLOOR", "CEILING")) {
      Functions.define(
          name,
          1,
          1,
          in -> {
            Value x = number(in);
            boolean whole = name.equals("FLOOR") || name.equals("CEILING");
            SqlType type = whole && x.kind().isDecimal() ? x.type().rescale(0) : x.type();
            return whole && x.kind().isInteger() ? x : scaled(name + "(" + x.sql() + ")", type);
          });
    }
    Functions.define(
        "FORMAT",
        2,
        3,
        in -> {
          if (!in.get(0).kind().isFloat()
              || !"R".equals(in.get(1).constant())
              || in.size() < 3
              || !"en-US".equals(in.get(2).constant())) {
            throw new Refusal("FORMAT, other than of a float with 'R' and 'en-US'");
          }
          return Value.computed(
              "upper(" + in.get(0).sql() + "::text)", SqlType.sized(Kind.NVARCHAR, 4000));
        });
    Functions.define(
        "ROUND",
        2,
        3,
        in -> {
          Value x = number(in);
          String function = in.size() > 2 && !in.keyword(2).equals("0") ? "trunc(" : "round(";
          return scaled(
              function
                  + x.sql()
                  + (x.kind().isFloat() ? "::text" : "")
                  + "::numeric, "
                  + in.integer(1)
                  + ")",
              x.type());
        });
    Functions.define(
        "POWER",
        2,
        2,
        in -> {
          SqlType type = number(in).type();
          return Casts.implicit(
              Value.computed("power(" + real(in, 0) + ", " + real(in, 1) + ")", SqlType.FLOAT),
              type.kind().isDecimal() ? type.resize(38) : type);
        });
    Map.of(
            "SQRT",
            "sqrt(%s)",
            "EXP",
            "exp(%s)",
            "LOG",
            "ln(%s)",
            "LOG10",
            "log(%s)",
            "SQUARE",
            "power(%s, 2)",
            "SIN",
            "sin(%s)",
            "COS",
            "cos(%s)")
        .forEach(
            (name, sql) ->
                Functions.define(
                    name, 1, 1, in -> Value.computed(sql.formatted(real(in, 0)), SqlType.FLOAT)));
    Functions.define("PI", 0, 0, in -> Value.of(Math.PI, SqlType.FLOAT));
    Functions.define("RAND", 0, 0, in -> Value.computed("SELECT random()", SqlType.FLOAT));
    // The value is not SQL Server's, but is as well spread, which is what test data needs.
    Functions.define(
        "CHECKSUM",
        1,
        254,
        in ->
            Value.computed(
                "hash_record(ROW("
                    + in.values().stream()
                        .map(value -> value.kind().isText() ? value.sql() : value.text())
                        .collect(joining(", "))
                    + "))",
                SqlType.INT));
    Functions.define(
        "ISNUMERIC",
        1,
        1,
        in ->
            Value.computed(
                "(COALESCE(tsql.to_money(%1$s), tsql.to_float(%1$s)) IS NOT NULL AND btrim(%1$s) <> '')::int4"
                    .formatted(in.text(0).text()),
                SqlType.INT));
  }

  private static Value scaled(String sql, SqlType type) {
    return Value.computed(
        type.kind().storage.equals("numeric")
            ? sql + "::numeric(" + type.size() + ", " + type.scale() + ")"
            : sql,
        type);
  }
}
