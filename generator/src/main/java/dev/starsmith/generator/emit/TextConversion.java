package dev.starsmith.generator.emit;

import dev.starsmith.generator.sql.SqlType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Into text, bytes or an identifier. */
record TextConversion(Conversion.Pair pair) implements Conversion {
  private static final SqlType ALL_BYTES = SqlType.parse("varbinary(max)");

  @Override
  public boolean mayFail() {
    SqlType to = pair.to();
    if (!to.hasLength()) {
      return pair.parses();
    }
    SqlType from = pair.from();
    boolean isEncoded =
        from != null && (!from.isText() || from.isNarrowText() && pair.sharesCollation());
    return length() > to.length() || to.isNarrowText() && !isEncoded;
  }

  /** The most characters or bytes that the source value has. */
  private int length() {
    SqlType from = pair.from();
    if (from == null) {
      return pair.origin() != null && pair.origin().name().equals("rowversion")
          ? 8
          : Integer.MAX_VALUE;
    }
    return switch (from.family()) {
      case TEXT, BINARY -> from.length();
      case INTEGER -> from.bytes() == 8 ? 20 : 11;
      case GUID, TIME, FLOAT -> 36;
      case EXACT -> 41;
    };
  }

  @Override
  public @Nullable String step(String raw) {
    if (!mayFail()) {
      return null;
    }
    return switch (pair.to().family()) {
      case TEXT -> asText(raw, room()) + Expressions.collate(pair.field());
      case BINARY -> Expressions.cast(raw, room());
      default -> "LTRIM(RTRIM(" + pair.shortText(raw) + "))";
    };
  }

  /** The type that holds the source value well enough to notice one that is too long. */
  SqlType room() {
    // Padding would hide that text was cut in the middle of its spaces.
    SqlType roomy =
        pair.to().isText() && pair.to().isPadded() ? SqlType.LONG_TEXT : pair.to().roomy();
    return length() < roomy.length() && length() <= 4000
        ? new SqlType(roomy.base(), length(), 0)
        : roomy;
  }

  private String asText(String raw, SqlType type) {
    SqlType from = pair.from();
    if (pair.origin() == null) {
      return pair.dialect().text(raw, type);
    }
    if (from == null || from.isText()) {
      return type.equals(from) ? raw : Expressions.cast(raw, type);
    }
    return switch (from.family()) {
      case FLOAT -> Expressions.cast(pair.dialect().shortestText(raw), type);
      case EXACT -> Expressions.cast(Expressions.text(raw, from, pair.dialect()), type);
      case TIME -> pair.dialect().text(raw, type);
      default -> Expressions.cast(raw, type);
    };
  }

  @Override
  public String plain(String raw) {
    return pair.dialect().cast(raw, pair.to()) + Expressions.collate(pair.field());
  }

  @Override
  public String checked(String raw, String step) {
    SqlType to = pair.to();
    if (!mayFail()) {
      return unchecked(raw);
    }
    if (!to.hasLength()) {
      return "CASE WHEN (LEN(%s) = 36 OR LEN(%<s) = 38 AND %<s LIKE N'{%%}')%s\n     THEN TRY_CAST(%1$s AS uniqueidentifier) END"
          .formatted(step, pair.andIsWhole(raw));
    }
    String value = pair.dialect().cast(step, to);
    String survives =
        to.isNarrowText() || to.base() == SqlType.Base.NCHAR
            ? Expressions.equal(step, Expressions.comparable(value, to) + Expressions.EXACTLY, to)
            : "DATALENGTH(" + step + ") <= DATALENGTH(" + value + ")";
    return "CASE WHEN " + survives + " THEN " + value + " END";
  }

  private String unchecked(String raw) {
    SqlType to = pair.to();
    SqlType from = pair.from();
    boolean isAlike =
        from != null && from.base() == to.base() && (!to.isPadded() || from.size() == to.size());
    String value = isAlike ? raw : to.isText() ? asText(raw, to) : pair.dialect().cast(raw, to);
    return pair.sharesCollation() ? value : value + Expressions.collate(pair.field());
  }

  @Override
  public String matched(String raw) {
    if (!mayFail() || !pair.to().hasLength()) {
      return value(raw);
    }
    return pair.dialect().cast(Objects.requireNonNull(step(raw)), pair.to());
  }

  @Override
  public String whyFailed() {
    SqlType type = pair.to();
    if (!type.hasLength()) {
      return Conversion.super.whyFailed();
    }
    String tooLong = pair.field().label() + " is too long for " + type;
    return type.isNarrowText() ? tooLong + ", or has a character that it lacks" : tooLong;
  }

  @Override
  public String json(String raw, String converted) {
    return switch (pair.to().family()) {
      case BINARY -> pair.dialect().toHex(Expressions.cast(raw, ALL_BYTES));
      case TEXT -> pair.isFrom(SqlType.Family.TEXT) ? raw : asText(raw, SqlType.LONG_TEXT);
      default -> pair.dialect().forJson(raw);
    };
  }
}
