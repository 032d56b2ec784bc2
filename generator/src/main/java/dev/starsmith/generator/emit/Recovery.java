package dev.starsmith.generator.emit;

import java.util.List;
import java.util.Objects;

/** Values for the procedures that preview, rebuild and erase. */
public record Recovery(Warehouse warehouse) {

  public Journals journals() {
    return warehouse.journals();
  }

  public List<Range> ranges() {
    return Range.of(warehouse);
  }

  public List<Rebuild> rebuilds() {
    return warehouse.loads().stream()
        .map(load -> new Rebuild(load, installsOf(load.shape())))
        .toList();
  }

  public List<Erasure> erasures() {
    return warehouse.loads().stream().map(TableLoad::erasure).filter(Objects::nonNull).toList();
  }

  public List<Changes> changes() {
    return warehouse.loads().stream()
        .map(load -> new Changes(load.shape(), journals().of(load.target().name())))
        .toList();
  }

  /** A load's table, and then the tables in which it remembers rows. */
  public List<Install> installsOf(ShapeSql shape) {
    return warehouse.installsOf(shape.table());
  }
}
