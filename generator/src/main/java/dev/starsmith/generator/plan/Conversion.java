package dev.starsmith.generator.plan;

import dev.starsmith.generator.sql.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * The checked conversion of one field from its source value {@code s} to its own type {@code v}.
 */
record Conversion(Field field, Dialect dialect) {

  /** The source value. Text and bytes get room, so that one that is too long can be noticed. */
  String read(String from) {
    SqlType type = field.type();
    if (field.isEffective()) {
      return Expressions.sourceUtc(from, field.zone());
    }
    return switch (type.family()) {
      case TEXT -> dialect.text(from, type.roomy()) + field.collate();
      case BINARY -> Expressions.cast(from, type.roomy());
      default -> from;
    };
  }

  String convert(String value) {
    SqlType type = field.type();
    if (field.isEffective()) {
      return value;
    }
    return type.hasLength() ? Expressions.cast(value, type) : dialect.tryCast(value, type);
  }

  /** Whether the conversion failed or lost something. */
  String isLossy() {
    String raw = field.of("s");
    String value = field.of("v");
    SqlType type = field.type();
    if (type.isNarrowText() || type.base() == SqlType.Base.NCHAR) {
      return "NOT (" + Expressions.equal(raw, Expressions.comparable(value, type), type) + ")";
    }
    if (type.hasLength()) {
      return "DATALENGTH(" + raw + ") > DATALENGTH(" + value + ")";
    }
    String failed = value + " IS NULL AND " + raw + " IS NOT NULL";
    if (type.family() == SqlType.Family.INTEGER) {
      failed += " OR " + value + " <> " + dialect.withFraction(raw, type);
    }
    String blank = blankBecomes(type);
    return blank == null
        ? failed
        : failed
            + "\n  OR "
            + value
            + " = "
            + blank
            + " AND CAST("
            + raw
            + " AS nvarchar(50)) = N''";
  }

  /** T-SQL turns empty text into zero, or into the first moment of 1900. */
  private static @Nullable String blankBecomes(SqlType type) {
    return switch (type.family()) {
      case TIME -> type.hasDate() ? "'19000101'" : "'00:00:00'";
      case INTEGER, FLOAT -> "0";
      case EXACT -> type.base() == SqlType.Base.DECIMAL ? null : "0";
      case TEXT, BINARY, GUID -> null;
    };
  }

  String whyLossy() {
    SqlType type = field.type();
    if (type.isNarrowText()) {
      return field.label() + " is too long for " + type + ", or has a character that it lacks";
    }
    return field.label() + (type.hasLength() ? " is too long for " : " is not a valid ") + type;
  }

  /** Whether the source value {@code s} would convert, without loss, to a stored value. */
  String isStored(String stored) {
    String raw = field.of("s");
    SqlType type = field.type();
    if (type.isText() && (field.isKey() || field.isLookup())) {
      return raw + " = " + stored;
    }
    if (type.hasLength()) {
      return Expressions.equal(raw, Expressions.comparable(stored, type), type);
    }
    String equal =
        type.family() == SqlType.Family.INTEGER
            ? dialect.withFraction(raw, type) + " = " + stored
            : Expressions.equal(convert(raw), stored, type);
    String blank = blankBecomes(type);
    return blank == null
        ? equal
        : "%s AND (%s <> %s OR CAST(%s AS nvarchar(50)) <> N'')"
            .formatted(equal, stored, blank, raw);
  }

  /** The source value {@code r} as a rejected row keeps it: whole, and an effective time in UTC. */
  String wholeJson() {
    String raw = field.of("r");
    if (field.isEffective()) {
      SqlType text = SqlType.parse("nvarchar(4000)");
      return "COALESCE(" + dialect.text(field.of("s"), text) + ", " + dialect.text(raw, text) + ")";
    }
    return switch (field.type().family()) {
      case TEXT -> dialect.text(raw, SqlType.parse("nvarchar(max)"));
      case BINARY -> toJson(Expressions.cast(raw, SqlType.parse("varbinary(max)")));
      default -> toJson(raw);
    };
  }

  /**
   * A source value as the warehouse would compare it.
   *
   * @param isElsewhere the warehouse's collation is not at hand, so text matches generously
   */
  String compared(String raw, boolean isElsewhere) {
    return convert(read(raw)) + generously(isElsewhere);
  }

  String generously(boolean isElsewhere) {
    boolean isUnknown = isElsewhere && field.type().isText() && field.collation() == null;
    return isUnknown ? " COLLATE Latin1_General_CI_AI" : "";
  }

  /** A value as a rejected row keeps it. JSON would drop a float's last digit. */
  String toJson(String value) {
    return switch (field.type().family()) {
      case BINARY -> dialect.toHex(value);
      case FLOAT ->
          "COALESCE(%s, CAST(%s AS nvarchar(4000)))"
              .formatted(dialect.floatText("TRY_CAST(" + value + " AS float)"), value);
      case TEXT -> value;
      default -> dialect.forJson(value);
    };
  }

  String fromJson(String text) {
    return field.type().family() == SqlType.Family.BINARY ? dialect.fromHex(text) : text;
  }
}
