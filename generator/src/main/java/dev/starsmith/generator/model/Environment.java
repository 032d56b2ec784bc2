package dev.starsmith.generator.model;

import java.util.Map;

/**
 * One place to which the same scripts are deployed.
 *
 * @param databases the database of each bound system, by that system's {@link
 *     SourceSystem#database}
 */
public record Environment(String name, Map<String, String> databases) {
  /** The environment of a run that names none, made of what {@code systems} says. */
  public static final String DEFAULT = "default";

  /** T-SQL with the databases in place of their stand-ins. */
  public String bind(String sql) {
    String bound = sql;
    for (Map.Entry<String, String> each : databases.entrySet()) {
      bound = bound.replace(each.getKey(), each.getValue());
    }
    return bound;
  }
}
