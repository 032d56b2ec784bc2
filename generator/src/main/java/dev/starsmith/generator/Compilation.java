package dev.starsmith.generator;

import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.render.Renderer;
import dev.starsmith.runner.Plan;
import java.util.Map;

/**
 * What a model compiles to, in memory.
 *
 * @param files text by path, relative to the output folder
 * @param notes what the checker has to say that is no error, ready to print
 */
public record Compilation(Map<String, String> files, Plan plan, Renderer renderer, String notes) {

  public Warehouse warehouse() {
    return renderer.warehouse();
  }
}
