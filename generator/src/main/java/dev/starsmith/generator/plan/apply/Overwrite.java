package dev.starsmith.generator.plan.apply;

/** A change replaces the stored row. */
public record Overwrite() implements Apply {
  @Override
  public boolean addsVersions() {
    return false;
  }

  @Override
  public boolean isInOrder() {
    return false;
  }

  @Override
  public boolean restates() {
    return false;
  }
}
