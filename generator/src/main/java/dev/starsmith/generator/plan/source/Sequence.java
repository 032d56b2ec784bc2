package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;

/** The rows whose rising integer is past a mark. */
public record Sequence() implements Feed {
  @Override
  public Source.Changes kind() {
    return Source.Changes.SEQUENCE;
  }

  @Override
  public List<Variable> variables() {
    return List.of(Variable.MARK_NUMBER, Variable.local("FromNumber", "bigint"));
  }

  @Override
  public boolean isScanned() {
    return true;
  }

  @Override
  public SqlType stampType() {
    return SqlType.BIGINT;
  }
}
