package dev.starsmith.generator.plan;

import java.util.List;

/** Values for {@code control/CheckSource.sql.ftl}. */
public record SourceCheck(List<TypePairs.Type> types, List<TypePairs.Rule> rules) {
  public SourceCheck() {
    this(TypePairs.TYPES, TypePairs.RULES);
  }
}
