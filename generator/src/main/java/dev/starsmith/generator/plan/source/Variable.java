package dev.starsmith.generator.plan.source;

/** A variable that a feed's steps share. A stored one is part of the read position. */
public record Variable(String name, String type, boolean isStored) {
  static final Variable MARK_TIME = stored("MarkTime", "datetime2");
  static final Variable FROM_TIME = local("FromTime", "datetime2");
  static final Variable MARK_NUMBER = stored("MarkNumber", "bigint");
  static final Variable TO_NUMBER = local("ToNumber", "bigint");
  static final Variable FEED_STATE = stored("FeedState", "nvarchar(4000)");

  public static Variable stored(String name, String type) {
    return new Variable(name, type, true);
  }

  public static Variable local(String name, String type) {
    return new Variable(name, type, false);
  }
}
