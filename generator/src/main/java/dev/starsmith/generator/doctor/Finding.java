package dev.starsmith.generator.doctor;

/**
 * The answer to one check.
 *
 * @param place the database that was asked
 * @param cure empty if all is well
 */
public record Finding(Level level, String place, String text, String cure) {
  public enum Level {
    OK,
    /** Loads work, at some cost or risk, or the check could not be made. */
    WARN,
    /** A deployment or a load would fail. */
    FAIL
  }
}
