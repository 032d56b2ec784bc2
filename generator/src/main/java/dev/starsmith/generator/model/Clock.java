package dev.starsmith.generator.model;

import java.util.List;

/** What one row of a dimension of the times of day stands for. */
public enum Clock {
  MINUTE,
  SECOND;

  /** The columns that it has. */
  public List<String> columns() {
    return List.of(
        ("Time Hour Minute " + (this == SECOND ? "Second " : "") + "MinuteOfDay Hour12 AmPm")
            .split(" "));
  }

  /** The key of the last time of the day. */
  public int lastKey() {
    return this == SECOND ? 235_959 : 2359;
  }

  /** The key of a time, as T-SQL. */
  public String keyOf(String time) {
    String hour = "DATEPART(hour, " + time + ")";
    String minute = "DATEPART(minute, " + time + ")";
    return this == SECOND
        ? hour + " * 10000 + " + minute + " * 100 + DATEPART(second, " + time + ")"
        : hour + " * 100 + " + minute;
  }
}
