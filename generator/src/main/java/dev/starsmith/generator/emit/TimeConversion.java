package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.SqlType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Into a date or a time. Text is one only in ISO 8601 form, or as yyyymmdd. */
record TimeConversion(Conversion.Pair pair) implements Conversion {
  private static final SqlType WITH_OFFSET = SqlType.parse("datetimeoffset");

  private boolean keepsOffset() {
    return pair.to().base() == SqlType.Base.DATETIMEOFFSET;
  }

  @Override
  public boolean mayFail() {
    SqlType from = pair.from();
    if (pair.parses() || from == null || from.isNumber()) {
      return true;
    }
    SqlType to = pair.to();
    return switch (to.base()) {
      case SMALLDATETIME -> from.base() != to.base();
      case DATETIME -> from.base() != to.base() && from.base() != SqlType.Base.SMALLDATETIME;
      default -> false;
    };
  }

  @Override
  public @Nullable String step(String raw) {
    return pair.parses() ? "REPLACE(LTRIM(RTRIM(" + pair.shortText(raw) + ")), 'T', ' ')" : null;
  }

  @Override
  public String plain(String raw) {
    return pair.field().isEffective()
        ? local(Expressions.cast(raw, SqlType.DATETIME2))
        : Conversion.super.plain(raw);
  }

  @Override
  public String checked(String raw, String step) {
    if (pair.parses()) {
      return parsed(raw, step);
    }
    SqlType from = Objects.requireNonNull(pair.from());
    if (from.isNumber()) {
      String day = pair.dialect().tried("CAST(" + raw + " AS varchar(20))", SqlType.DATE);
      return "CASE WHEN %s BETWEEN 10000101 AND 99991231 THEN %s END"
          .formatted(raw, finished(local(day, SqlType.DATE), SqlType.DATE));
    }
    if (pair.field().zone() == null) {
      return finished(raw, from);
    }
    String instant = from.base() == SqlType.Base.DATETIMEOFFSET ? moved(raw) : local(raw, from);
    return instant.equals(raw) ? finished(raw, from) : finished(instant, widest());
  }

  private SqlType widest() {
    return keepsOffset() ? WITH_OFFSET : SqlType.DATETIME2;
  }

  private String finished(String value, SqlType has) {
    SqlType to = pair.to();
    boolean isNarrow =
        to.base() == SqlType.Base.DATETIME || to.base() == SqlType.Base.SMALLDATETIME;
    if (to.equals(has)) {
      return value;
    }
    return isNarrow && mayFail() ? pair.dialect().tried(value, to) : pair.dialect().cast(value, to);
  }

  private String parsed(String raw, String text) {
    Dialect dialect = pair.dialect();
    boolean isTime = pair.to().base() == SqlType.Base.TIME;
    SqlType widest = isTime ? SqlType.parse("time") : widest();
    String matched = dialect.matchable(text);
    String forms =
        (isTime
                ? "%s LIKE '____-__-__ __:__%%' OR %<s LIKE '__:__%%'"
                : "%s LIKE '____-__-__' OR %<s LIKE '____-__-__ __:__%%'"
                    + " OR %<s LIKE '[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9]'")
            .formatted(matched);
    String isIso =
        "(%s)\n      AND %s NOT LIKE '%%[^-+0-9:.Z ]%%' AND LEN(%s) < 40"
                .formatted(forms, matched, text)
            + pair.andIsWhole(raw)
            + dialect.andIsOnClock(matched);
    String time = dialect.tried(text, widest);
    if (pair.origin() == null) {
      // Through text, a datetime would lose its third of a millisecond.
      time = "COALESCE(%s, %s)".formatted(dialect.tried(raw, widest), time);
    }
    if (pair.field().zone() != null) {
      String wall = keepsOffset() ? Expressions.cast(time, SqlType.DATETIME2) : time;
      time =
          "CASE WHEN %s LIKE '%%:%%[-+Z]%%' THEN %s\n          ELSE %s END"
              .formatted(matched, moved(dialect.tried(text, WITH_OFFSET)), local(wall));
    }
    return "CASE WHEN " + isIso + "\n     THEN " + finished(time, widest) + " END";
  }

  /** A time with an offset keeps its instant. */
  private String moved(String value) {
    String zone = pair.field().isEffective() ? Field.UTC : pair.field().zone();
    if (keepsOffset() || zone == null) {
      return value;
    }
    String utc = Expressions.offsetToUtc(value);
    return zone.equals(Field.UTC)
        ? utc
        : Expressions.withinZones(
            value, Expressions.cast(value + Expressions.zone(zone), SqlType.DATETIME2), utc);
  }

  private String local(String value, SqlType has) {
    boolean shifts = !local(value).equals(value);
    return shifts
        ? local(has.equals(SqlType.DATETIME2) ? value : Expressions.cast(value, SqlType.DATETIME2))
        : value;
  }

  /**
   * A datetime2 on the source's wall: in UTC as an effective time, and with the zone's offset where
   * one is kept.
   */
  private String local(String value) {
    String zone = pair.field().zone();
    if (zone == null || zone.equals(Field.UTC)) {
      return value;
    }
    if (keepsOffset()) {
      return Expressions.withinZones(
          value, pair.dialect().inZone(value, zone), Expressions.cast(value, WITH_OFFSET));
    }
    return pair.field().isEffective() ? Expressions.localToUtc(value, zone, pair.dialect()) : value;
  }

  @Override
  public String whyFailed() {
    Field field = pair.field();
    String what =
        field.isEffective() || field.isStamp()
            ? field.label() + " is no time"
            : Conversion.super.whyFailed();
    return pair.parses()
        ? what + " (for text that is not ISO 8601, write a `from` with a CONVERT style)"
        : what;
  }

  @Override
  public String json(String raw, String converted) {
    Dialect dialect = pair.dialect();
    if (pair.field().zone() == null) {
      return dialect.forJson(raw);
    }
    String instant = dialect.text(converted, SqlType.LONG_TEXT);
    return mayFail()
        ? "COALESCE(%s, %s)".formatted(instant, dialect.text(raw, SqlType.LONG_TEXT))
        : instant;
  }
}
