package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.sql.SqlType;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Into a number. Text is one only if it is digits with at most a sign, a point and an exponent. */
record NumberConversion(Conversion.Pair pair) implements Conversion {
  private static final SqlType WITH_FRACTION = SqlType.parse("decimal(38,18)");
  private static final SqlType FLOAT = SqlType.parse("float");

  private boolean isWhole() {
    return pair.to().family() == SqlType.Family.INTEGER;
  }

  @Override
  public boolean mayFail() {
    SqlType from = pair.from();
    SqlType to = pair.to();
    if (pair.parses() || from == null) {
      return pair.parses();
    }
    if (to.family() == SqlType.Family.FLOAT) {
      return from.base() == SqlType.Base.FLOAT && to.base() == SqlType.Base.REAL;
    }
    return from.family() == SqlType.Family.FLOAT
        || isWhole() && from.decimals() > 0
        || !holdsRange(from, to);
  }

  private static boolean holdsRange(SqlType from, SqlType to) {
    return from.most().setScale(to.decimals(), RoundingMode.HALF_UP).compareTo(to.most()) <= 0
        && from.least().setScale(to.decimals(), RoundingMode.HALF_UP).compareTo(to.least()) >= 0;
  }

  @Override
  public @Nullable String step(String raw) {
    if (!pair.parses()) {
      return null;
    }
    String text = pair.origin() == null ? Expressions.cast(raw, SqlType.TEXT) : pair.shortText(raw);
    String value = pair.origin() == null || pair.dialect().triesLongText() ? raw : text;
    SqlType to = pair.to();
    SqlType parsed =
        isWhole() ? WITH_FRACTION : Expressions.isMoney(to) ? Expressions.ALL_OF_MONEY : to;
    Dialect dialect = pair.dialect();
    String asFloat = dialect.tried(value, FLOAT);
    // Only a float takes an exponent, and it has no more than 15 sure digits.
    String number =
        parsed.family() == SqlType.Family.FLOAT
            ? asFloat
            : "COALESCE(%s,\n          CASE WHEN ABS(%s) < 1e15 THEN %s END)"
                .formatted(dialect.tried(value, parsed), asFloat, dialect.tried(asFloat, parsed));
    // A hyphen stands for itself only at the start of a class.
    String isNumber =
        "%s NOT LIKE '%%[^-+0-9eE. ]%%' AND %<s LIKE '%%[0-9]%%' AND %<s NOT LIKE '%%[-+] %%'"
                .formatted(text)
            + pair.andIsWhole(raw)
            + (isWhole() ? andLosesNoFraction(text, asFloat) : "");
    String flags =
        to.base() == SqlType.Base.BIT
            ? "\n     WHEN LOWER(LTRIM(%s)) = 'true' THEN 1 WHEN LOWER(LTRIM(%<s)) = 'false' THEN 0"
                .formatted(text)
            : "";
    return "CASE WHEN " + isNumber + "\n     THEN " + number + flags + " END";
  }

  /** {@link #WITH_FRACTION}, or a float, would round away a fraction that begins late enough. */
  private static String andLosesNoFraction(String text, String asFloat) {
    return "\n      AND (%s NOT LIKE '%%.%%[1-9]%%' OR %<s LIKE '%%[eE]%%')".formatted(text)
        + "\n      AND %s NOT LIKE '%%.%s%%[1-9]%%[eE]%%'".formatted(text, "_".repeat(16))
        + "\n      AND CASE WHEN %s LIKE '%%[1-9]%%[eE]-%%' THEN ABS(%s) ELSE 1 END >= 1"
            .formatted(text, asFloat);
  }

  @Override
  public String plain(String raw) {
    return pair.dialect().castNumber(raw, pair.from(), pair.to());
  }

  @Override
  public String checked(String raw, String step) {
    SqlType to = pair.to();
    SqlType from = pair.from();
    if (!mayFail()) {
      boolean isWider =
          from != null
              && from.base() != SqlType.Base.BIT
              && isWhole()
              && from.family() == to.family();
      return to.equals(from) || isWider ? raw : plain(raw);
    }
    if (isWhole()) {
      boolean hasFraction = from == null || from.family() != SqlType.Family.INTEGER;
      String cast =
          pair.isFrom(SqlType.Family.FLOAT)
              ? pair.dialect().tried(step, to)
              : pair.dialect().castNumber(step, pair.parses() ? WITH_FRACTION : from, to);
      return "CASE WHEN %s BETWEEN %s AND %s%s THEN %s END"
          .formatted(
              step,
              to.least(),
              to.most(),
              hasFraction ? " AND " + step + " = FLOOR(" + step + ")" : "",
              cast);
    }
    if (Expressions.isMoney(to)) {
      // Babelfish lets an amount that is too great wrap around, and takes no exponent.
      String amount =
          pair.isFrom(SqlType.Family.FLOAT)
              ? pair.dialect().tried(step, Expressions.ALL_OF_MONEY)
              : step;
      return "CASE WHEN %s BETWEEN %s AND %s THEN %s END"
          .formatted(step, to.least(), to.most(), pair.dialect().tried(amount, to));
    }
    boolean isParsed = pair.parses() && to.base() != SqlType.Base.REAL;
    return isParsed ? step : pair.dialect().tried(step, to);
  }

  @Override
  public String matched(String raw) {
    if (pair.origin() != null) {
      return value(raw);
    }
    String plain = "CASE WHEN @Fits = 1 THEN " + plain(raw) + " ELSE ";
    SqlType to = pair.to();
    return isWhole() && to.base() != SqlType.Base.BIT
        ? plain + pair.dialect().tried(pair.dialect().tried(raw, WITH_FRACTION), to) + " END"
        : value(raw);
  }

  @Override
  public String json(String raw, String converted) {
    Dialect dialect = pair.dialect();
    if (isWhole()) {
      // A bit would be written as true, and a rowversion in Base64.
      return !mayFail()
          ? dialect.forJson(converted)
          : "COALESCE(%s, %s)"
              .formatted(Expressions.cast(converted, SqlType.LONG_TEXT), asRead(raw));
    }
    if (pair.to().family() == SqlType.Family.FLOAT) {
      // JSON would drop a float's last digit.
      return "COALESCE(%s, %s)"
          .formatted(
              Expressions.cast(
                  dialect.floatText(Expressions.cast(converted, FLOAT)), SqlType.LONG_TEXT),
              asRead(raw));
    }
    if (pair.origin() != null) {
      SqlType from = pair.from();
      boolean isOdd = from != null && (from.equals(SqlType.BIT) || Expressions.isMoney(from));
      return dialect.forJson(isOdd ? dialect.cast(raw, Expressions.ALL_OF_MONEY) : raw);
    }
    // As text, since a bit would be written as true. A number is kept before it is rounded.
    return "CASE WHEN %s IS NULL THEN %s\n     ELSE %s END"
        .formatted(converted, asRead(raw), dialect.numberText(raw));
  }

  /** A value that did not convert, as text. CAST would round a float or money to one that does. */
  private String asRead(String raw) {
    Dialect dialect = pair.dialect();
    String text = Expressions.cast(raw, SqlType.LONG_TEXT);
    SqlType from = pair.from();
    if (pair.origin() == null) {
      String digits = Expressions.cast(dialect.numberText(raw), SqlType.LONG_TEXT);
      return "CASE WHEN %s COLLATE Latin1_General_100_BIN2 LIKE N'%%[^-+0-9e.]%%' THEN %<s\n          ELSE %s END"
          .formatted(text, digits);
    }
    if (pair.isFrom(SqlType.Family.FLOAT)) {
      return Expressions.cast(dialect.floatText(Expressions.cast(raw, FLOAT)), SqlType.LONG_TEXT);
    }
    return from != null && Expressions.isMoney(from)
        ? Expressions.cast(dialect.cast(raw, Expressions.ALL_OF_MONEY), SqlType.LONG_TEXT)
        : text;
  }
}
