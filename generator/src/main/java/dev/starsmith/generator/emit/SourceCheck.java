package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.TypePairs;
import java.util.List;

/** Values for {@code control/CheckSource.sql.ftl}. */
public record SourceCheck(List<TypePairs.Type> types, List<TypePairs.Rule> rules) {
  public SourceCheck() {
    this(TypePairs.TYPES, TypePairs.RULES);
  }
}
