package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;

/** Conversions to strings, of characters or of bytes. */
final class TextCasts {
  private TextCasts() {}

  /** The SQL for the length of a string, in the unit that its type is sized in. */
  static String length(String x, SqlType type) {
    return (type.kind().isUnicode()
            ? "tsql.units("
            : type.collation().isUtf8() ? "octet_length(" : "length(")
        + x
        + ")";
  }

  static String cut(String x, SqlType type) {
    if (type.isMax()) {
      return x;
    }
    return type.kind().isUnicode() || type.collation().isUtf8()
        ? "tsql.cut(" + x + ", " + type.size() + ", " + !type.kind().isUnicode() + ")"
        : "left(" + x + ", " + type.size() + ")";
  }

  /** The most characters that a value of this type takes as text. */
  static int width(SqlType type) {
    Kind kind = type.kind();
    return kind.isText() || kind.isBinary()
        ? type.size()
        : kind.isFloat() ? 25 : kind.isMoney() ? 40 : kind.isNumber() ? type.size() + 3 : 40;
  }

  static Casts.Attempt toText(Value value, SqlType to, Casts.Mode mode, int style) {
    Kind from = value.kind();
    String x = render(value, to, style);
    int width =
        from.isBinary() && style != 0 && !value.type().isMax()
            ? 2 * value.type().size() + 2
            : from == Kind.BIT ? 1 : width(value.type());
    boolean wide = from.isUnicode() || value.type().collation().isUtf8();
    if (from.isText() && !to.kind().isUnicode()) {
      if (wide && !to.collation().isUtf8()) {
        x = "tsql.cp1252(" + x + ")";
      } else if (to.collation().isUtf8() && (from.isUnicode() || !wide) && width > 0) {
        width *= 3;
      }
    }
    boolean fallible = false;
    if (!to.isMax() && (width == SqlType.MAX || width > to.size())) {
      if (from.isInteger() && from != Kind.BIGINT && !to.kind().isUnicode()) {
        x = "CASE WHEN length(" + x + ") > " + to.size() + " THEN '*' ELSE " + x + " END";
      } else if (from.isBinary() && style != 0) {
        // Hexadecimal text is cut to whole bytes.
        x = cut(x, to.resize(to.size() - to.size() % 2));
      } else {
        fallible = mode == Casts.Mode.STORE || from.isNumber() || from == Kind.UNIQUEIDENTIFIER;
        x =
            fallible
                ? "CASE WHEN octet_length("
                    + x
                    + ") <= "
                    + to.size()
                    + " THEN "
                    + x
                    + " WHEN "
                    + length("rtrim(" + x + ")", to)
                    + " <= "
                    + to.size()
                    + " THEN "
                    + cut(x, to)
                    + " END"
                : cut(x, to);
      }
    }
    if (to.kind().isPadded()
        && !(from.isText() && from.isPadded() && value.type().size() == to.size())) {
      x = cut("rpad(" + x + ", " + to.size() + ")", to);
    }
    return new Casts.Attempt(x, fallible);
  }

  private static String render(Value value, SqlType to, int style) {
    Kind from = value.kind();
    String x = value.sql();
    if (from.isTemporal()) {
      return TimeCasts.render(value, style);
    }
    if (from == Kind.UNIQUEIDENTIFIER) {
      return "upper(" + value.text() + ")";
    }
    if (from.isMoney()) {
      // Microsoft promises four decimals in style 126 for char and varchar only.
      return style == 2 || (style == 126 && !to.kind().isUnicode())
          ? value.text()
          : style == 1
              ? "to_char(" + x + ", 'FM999,999,999,999,990.00')"
              : "round(" + x + ", 2)::text";
    }
    if (from.isFloat()) {
      return switch (style) {
        case 1 -> "tsql.scientific(" + x + ", 8)";
        case 2, 126 ->
            "tsql.scientific(" + x + ", " + (from == Kind.REAL && style == 126 ? 8 : 16) + ")";
        case 3 -> "tsql.scientific(" + x + ", 17)";
        default -> "tsql.six_digits(" + x + ")";
      };
    }
    if (!from.isBinary()) {
      return value.text();
    }
    if (style != 0) {
      return "(" + (style == 1 ? "'0x' || " : "") + "upper(encode(" + x + ", 'hex')))";
    }
    return to.kind().isUnicode()
        ? "tsql.from_utf16(" + x + ")"
        : "convert_from(" + x + ", " + encoding(to) + ")";
  }

  private static String encoding(SqlType type) {
    return type.collation().isUtf8() ? "'UTF8'" : "'WIN1252'";
  }

  static Casts.Attempt toBinary(Value value, SqlType to, Casts.Mode mode, int style) {
    SqlType from = value.type();
    Kind kind = from.kind();
    String x = value.sql();
    if (kind.isInteger() || kind.isMoney() || kind.isFloat()) {
      x =
          kind.isFloat()
              ? kind.storage + "send(" + x + ")"
              : "int8send((" + x + (kind.isMoney() ? " * 10000" : "") + ")::int8)";
      int size =
          to.kind().isPadded()
              ? to.size()
              : to.isMax() ? from.bytes() : Math.min(to.size(), from.bytes());
      return new Casts.Attempt(
          "tsql.pad_left(tsql.pad_left(" + x + ", " + from.bytes() + "), " + size + ")", false);
    }
    boolean fallible = kind.isText() && style != 0;
    if (fallible) {
      x =
          "tsql.unhex("
              + (style == 1 ? "substring(" + value.text() + " FROM '^0[xX](.*)$')" : value.text())
              + ")";
    } else if (kind.isText()) {
      x =
          kind.isUnicode()
              ? "tsql.utf16(" + value.text() + ")"
              : "convert_to(" + value.text() + ", " + encoding(from) + ")";
    } else if (kind == Kind.UNIQUEIDENTIFIER) {
      x = "tsql.swap_guid(uuid_send(" + x + "))";
    } else if (!kind.isBinary()) {
      throw new Refusal("converting " + kind + " to binary");
    }
    if (!to.isMax() && (from.isMax() || from.bytes() > to.size())) {
      fallible |= mode == Casts.Mode.STORE;
      x =
          mode == Casts.Mode.STORE
              ? "CASE WHEN length(" + x + ") <= " + to.size() + " THEN " + x + " END"
              : "substr(" + x + ", 1, " + to.size() + ")";
    }
    boolean full = kind.isBinary() && kind.isPadded() && from.size() >= to.size();
    return new Casts.Attempt(
        to.kind().isPadded() && !full ? "tsql.pad_right(" + x + ", " + to.size() + ")" : x,
        fallible);
  }
}
