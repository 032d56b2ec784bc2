package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.model.Source;
import java.util.List;

/** Every row, at every load. */
public record Snapshot() implements Feed {
  @Override
  public Source.Changes kind() {
    return Source.Changes.SNAPSHOT;
  }

  @Override
  public List<Variable> variables() {
    return List.of();
  }

  @Override
  public boolean isIncremental() {
    return false;
  }

  @Override
  public boolean isScanned() {
    return true;
  }
}
