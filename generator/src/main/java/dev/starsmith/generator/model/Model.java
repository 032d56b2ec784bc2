package dev.starsmith.generator.model;

import java.time.Duration;
import java.util.List;

/**
 * A warehouse.
 *
 * @param keepUndo how long runs can be undone; zero if loads keep no journal
 * @param tables the dimensions, then the facts, each in the order written
 */
public record Model(
    String warehouse,
    String schema,
    String controlSchema,
    Dml dml,
    Engine target,
    Duration keepUndo,
    List<SourceSystem> systems,
    List<Environment> environments,
    List<Table> tables) {

  public static final Duration USUAL_KEEP_UNDO = Duration.ofDays(7);

  public enum Dml {
    MERGE,
    SEPARATE
  }

  public enum Engine {
    SQLSERVER,
    BABELFISH
  }

  /** The same model for another engine. */
  public Model on(Engine engine) {
    return new Model(
        warehouse, schema, controlSchema, dml, engine, keepUndo, systems, environments, tables);
  }

  /** The same model with only one of its environments. */
  public Model in(Environment only) {
    return new Model(
        warehouse, schema, controlSchema, dml, target, keepUndo, systems, List.of(only), tables);
  }

  /** The systems whose databases each environment names. */
  public List<SourceSystem> boundSystems() {
    return systems.stream().filter(SourceSystem::isBound).toList();
  }
}
