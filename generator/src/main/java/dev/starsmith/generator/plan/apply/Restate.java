package dev.starsmith.generator.plan.apply;

/** Versions are made to agree with dated history, which can arrive in any order. */
public record Restate() implements Apply {
  @Override
  public boolean addsVersions() {
    return true;
  }

  @Override
  public boolean isInOrder() {
    return false;
  }

  @Override
  public boolean restates() {
    return true;
  }
}
