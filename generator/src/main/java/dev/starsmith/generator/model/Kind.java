package dev.starsmith.generator.model;

/** What a table is, which decides how a change is applied to it. */
public enum Kind {
  DIMENSION,
  CALENDAR,
  /** The times of day. */
  CLOCK,
  /** The combinations of values that other tables bring. */
  JUNK,
  /** A dimension that something else loads. */
  EXTERNAL,
  TRANSACTION,
  REVISIONED,
  PERIODIC_SNAPSHOT,
  ACCUMULATING_SNAPSHOT,
  TIMESPAN;

  public boolean isFact() {
    return this != DIMENSION && this != EXTERNAL && !isGenerated();
  }

  /** Whether Starsmith makes the rows itself, and reads no source for them. */
  public boolean isGenerated() {
    return this == CALENDAR || this == CLOCK || this == JUNK;
  }

  /** Whether a member's key follows from a date or a time. */
  public boolean isTime() {
    return this == CALENDAR || this == CLOCK;
  }
}
