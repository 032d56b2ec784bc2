package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.model.Source;
import java.util.List;

/** The states in the history of a system-versioned table. */
public record Temporal() implements Feed {
  @Override
  public Source.Changes kind() {
    return Source.Changes.TEMPORAL;
  }

  @Override
  public List<Variable> variables() {
    return List.of(
        Variable.MARK_TIME,
        Variable.FROM_TIME,
        Variable.local("PeriodStart", "nvarchar(258)"),
        Variable.local("PeriodEnd", "nvarchar(258)"),
        Variable.local("KeyMayRepeat", "bit"));
  }

  @Override
  public boolean needsItsDatabase() {
    return true;
  }

  @Override
  public boolean isDynamic(Transport transport) {
    return true;
  }

  @Override
  public boolean repeatsStates() {
    return true;
  }
}
