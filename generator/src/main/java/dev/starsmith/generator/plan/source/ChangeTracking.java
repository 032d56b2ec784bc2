package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.model.Source;
import java.util.List;

/** The keys that Change Tracking names, whose rows are read again. */
public record ChangeTracking() implements Feed {
  @Override
  public Source.Changes kind() {
    return Source.Changes.CHANGE_TRACKING;
  }

  @Override
  public List<Variable> variables() {
    return List.of(Variable.MARK_NUMBER, Variable.TO_NUMBER, Variable.FEED_STATE);
  }

  @Override
  public boolean needsItsDatabase() {
    return true;
  }

  @Override
  public boolean isDynamic(Transport transport) {
    return true;
  }
}
