package dev.starsmith.generator.life;

/** A rule that a life has broken. The last step on the stage is one that fails for it. */
final class Violation extends Exception {
  private static final long serialVersionUID = 1L;

  final String rule;

  Violation(String rule, String detail) {
    super(detail);
    this.rule = rule;
  }
}
