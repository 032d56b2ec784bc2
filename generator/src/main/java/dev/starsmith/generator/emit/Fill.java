package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.sql.SqlType;
import java.math.BigDecimal;

/** A column that a backfill reads from the source, and how that value meets the stored one. */
public sealed interface Fill {
  Slot slot();

  /** The value to write. */
  String value(String stored, String incoming);

  /** A column that nothing has filled yet. */
  record New(Slot slot) implements Fill {
    @Override
    public String value(String stored, String incoming) {
      return incoming;
    }
  }

  /** A column whose stored values were wrong. */
  record Restated(Slot slot) implements Fill {
    @Override
    public String value(String stored, String incoming) {
      return incoming;
    }
  }

  /**
   * A kept column. What it holds was true once, so the next load deals with any change.
   *
   * @param withTable its table was away too, so the feed still holds each change of it
   */
  record Returned(Slot slot, boolean withTable) implements Fill {
    @Override
    public String value(String stored, String incoming) {
      if (slot.link() != null) {
        String unknown = slot.column().defaultValue();
        String known = unknown == null ? stored : "NULLIF(" + stored + ", " + unknown + ")";
        return "COALESCE(" + known + ", " + incoming + ")";
      }
      return slot.scd() == Scd.OVERWRITE ? incoming : "COALESCE(" + stored + ", " + incoming + ")";
    }
  }

  /** A column that has become more precise. A value that has really changed is left to the load. */
  record Refined(Slot slot, SqlType was) implements Fill {

    /** A fraction never went into an integer: it made a bad row. */
    public static boolean gainsPrecision(SqlType from, SqlType to) {
      return switch (from.family()) {
        case EXACT -> to.decimals() > from.decimals();
        case FLOAT, TIME -> !from.equals(to);
        case INTEGER, TEXT, BINARY, GUID -> false;
      };
    }

    @Override
    public String value(String stored, String incoming) {
      return "CASE WHEN %s\n     THEN %s ELSE %s END"
          .formatted(roundsTo(incoming, stored), incoming, stored);
    }

    /** Rounding the new value again would miss those that its own rounding moved onto a half. */
    private String roundsTo(String value, String rounded) {
      String apart = "ABS(DATEDIFF_BIG(microsecond, %s, %s)) <= ".formatted(rounded, value);
      return switch (was.base()) {
        case DATE -> "CAST(%s AS date) = CAST(%s AS date)".formatted(value, rounded);
        case SMALLDATETIME -> apart + 30_002_000;
        case DATETIME -> apart + 2_000;
        case DATETIME2, DATETIMEOFFSET, TIME ->
            apart + Math.max(1, halfOf(was.size()).movePointRight(6).longValue());
        case REAL -> "ABS(%s - %s) <= ABS(%2$s) * 1.2E-7".formatted(value, rounded);
        default ->
            "ABS(%s - %s) <= %s".formatted(value, rounded, halfOf(was.decimals()).toPlainString());
      };
    }

    private static BigDecimal halfOf(int decimals) {
      return BigDecimal.valueOf(5, decimals + 1);
    }
  }
}
