package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.model.Source;
import java.util.List;

/** The rows whose rowversion lies between a mark and the oldest open transaction. */
public record RowVersion() implements Feed {
  @Override
  public Source.Changes kind() {
    return Source.Changes.ROWVERSION;
  }

  @Override
  public List<Variable> variables() {
    return List.of(Variable.MARK_NUMBER, Variable.TO_NUMBER);
  }

  @Override
  public boolean isScanned() {
    return true;
  }

  @Override
  public boolean needsItsDatabase() {
    return true;
  }
}
