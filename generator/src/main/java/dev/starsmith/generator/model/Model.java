package dev.starsmith.generator.model;

import java.util.List;

/**
 * A warehouse.
 *
 * @param tables the dimensions, then the facts, each in the order written
 */
public record Model(
    String warehouse,
    String schema,
    String controlSchema,
    Dml dml,
    Engine target,
    List<SourceSystem> systems,
    List<Table> tables) {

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
    return new Model(warehouse, schema, controlSchema, dml, engine, systems, tables);
  }
}
