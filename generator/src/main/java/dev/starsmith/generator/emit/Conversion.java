package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.SqlType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The way from a source value to a field's type. It gives NULL for a value that would not survive,
 * and has one or two steps, so that a statement can name the first.
 */
sealed interface Conversion permits TextConversion, NumberConversion, TimeConversion {
  /**
   * A field, and what is known of its source.
   *
   * @param origin its type in the source, or null if that may be any
   * @param sharesCollation it is text that has, in the source, the collation that it is stored in
   */
  record Pair(Field field, @Nullable SourceType origin, boolean sharesCollation, Dialect dialect) {
    static final SourceType ANY_TEXT = new SourceType("nvarchar", SqlType.LONG_TEXT, true, null);

    SqlType to() {
      return field.type();
    }

    /** The source's type, if it is known and a model's column could have it. */
    @Nullable SqlType from() {
      return origin == null ? null : origin.type();
    }

    boolean isFrom(SqlType.Family family) {
      return from() != null && from().family() == family;
    }

    /** Whether the value is text, or might be. */
    boolean parses() {
      return origin == null || isFrom(SqlType.Family.TEXT) || origin.name().endsWith("text");
    }

    /**
     * What must follow a condition on {@link #shortText}, so that it misses no part of the value.
     */
    String andIsWhole(String raw) {
      SqlType from = from();
      if (from != null && from.length() <= SqlType.TEXT.length()) {
        return "";
      }
      String whole = from == null ? Expressions.cast(raw, SqlType.LONG_TEXT) : raw;
      return "\n      AND LEN(" + whole + ") < 400";
    }

    /** A value that {@link #parses}, as text that is short enough for TRY_CAST. */
    String shortText(String raw) {
      SqlType from = from();
      if (origin == null) {
        return dialect.text(raw, SqlType.TEXT);
      }
      return from != null && from.size() != SqlType.MAX ? raw : Expressions.cast(raw, SqlType.TEXT);
    }
  }

  static Conversion of(Pair pair) {
    return switch (pair.to().family()) {
      case TEXT, BINARY, GUID -> new TextConversion(pair);
      case INTEGER, EXACT, FLOAT -> new NumberConversion(pair);
      case TIME -> new TimeConversion(pair);
    };
  }

  Pair pair();

  /** Whether some source value would not survive. */
  boolean mayFail();

  /** The first step, if there are two. */
  @Nullable String step(String raw);

  /** The converted value, from the source value and the first step. */
  String checked(String raw, String step);

  /** The converted value, where the source's type has turned out to need no check. */
  default String plain(String raw) {
    return pair().dialect().cast(raw, pair().to());
  }

  default String value(String raw, String step) {
    if (pair().origin() != null) {
      return checked(raw, step);
    }
    String fits =
        pair().field().isStamp() && pair().to().hasDate()
            ? "@StampType IN ('date', 'time')"
            : "@Fits = 1";
    String checked = checked(raw, step);
    boolean isCase = checked.startsWith("CASE WHEN ");
    return "CASE WHEN %s THEN %s\n     %s"
        .formatted(
            fits,
            plain(raw),
            isCase ? checked.substring("CASE ".length()) : "ELSE " + checked + " END");
  }

  /** Both steps in one expression. */
  default String value(String raw) {
    return value(raw, Objects.requireNonNullElse(step(raw), raw));
  }

  /** A short expression that equals the converted value wherever there is one. */
  default String matched(String raw) {
    return value(raw);
  }

  default String whyFailed() {
    return pair().field().label() + " is not a valid " + pair().to();
  }

  /** The value as a rejected row keeps it: whole, and so that it converts again to the same. */
  String json(String raw, String converted);
}
