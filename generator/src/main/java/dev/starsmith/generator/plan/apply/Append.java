package dev.starsmith.generator.plan.apply;

/** A change closes the current version and opens another. */
public record Append(boolean isInOrder) implements Apply {
  @Override
  public boolean addsVersions() {
    return true;
  }

  @Override
  public boolean restates() {
    return false;
  }
}
