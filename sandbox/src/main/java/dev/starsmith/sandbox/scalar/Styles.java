package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.types.Kind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which styles CONVERT takes between which types. */
final class Styles {
  /** The styles that write a time of day alone. */
  static final Set<Integer> CLOCK = Set.of(8, 24, 108);

  /** The styles that write a day alone. */
  private static final Set<Integer> DAY =
      Set.of(1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 23, 101, 102, 103, 104, 105, 106, 107, 110, 111, 112);

  /** The styles that read no day of the form 1/2/2024. */
  static final Set<Integer> UNSEPARATED =
      Set.of(6, 7, 8, 9, 12, 13, 14, 24, 100, 106, 107, 108, 109, 112, 113, 114);

  private Styles() {}

  /** The error that every value but NULL raises in this style, if any. */
  static @Nullable SqlError error(Kind from, Kind to, int style) {
    if (style == 0) {
      return null;
    }
    if ((from.isBinary() && to.isText()) || (from.isText() && to.isBinary())) {
      return style == 1 || style == 2 ? null : unsupported(from, to, style);
    }
    if (from.isText() && to.isTemporal()) {
      if (style == 130 || style == 131) {
        throw new Refusal("CONVERT style " + style);
      }
      return to.isDayCount() || isDocumented(style) ? null : unsupported(from, to, style);
    }
    if (!from.isTemporal() || !to.isText()) {
      return null;
    }
    if ((from == Kind.DATE && CLOCK.contains(style))
        || (from == Kind.TIME && DAY.contains(style))) {
      return SqlError.of(8114, "Error converting data type %s to %s.", from, to);
    }
    return isDocumented(style) || (style >= 26 && style <= 35) || style == 115
        ? null
        : SqlError.of(
            281,
            "%d is not a valid style number when converting from %s to a character string.",
            style,
            from);
  }

  private static boolean isDocumented(int style) {
    return (style >= 0 && style <= 14)
        || (style >= 20 && style <= 25)
        || (style >= 100 && style <= 114)
        || Set.of(120, 121, 126, 127, 130, 131).contains(style);
  }

  private static SqlError unsupported(Kind from, Kind to, int style) {
    return SqlError.of(
        9809, "The style %d is not supported for conversions from %s to %s.", style, from, to);
  }
}
