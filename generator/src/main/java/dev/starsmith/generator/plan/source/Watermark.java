package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;

/** The rows whose time is past a mark. */
public record Watermark() implements Feed {
  @Override
  public Source.Changes kind() {
    return Source.Changes.WATERMARK;
  }

  @Override
  public List<Variable> variables() {
    return List.of(Variable.MARK_TIME, Variable.FROM_TIME);
  }

  @Override
  public boolean isScanned() {
    return true;
  }

  @Override
  public SqlType stampType() {
    return SqlType.DATETIME2;
  }
}
