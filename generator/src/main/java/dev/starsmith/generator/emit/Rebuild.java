package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.TableDef;
import java.util.List;

/**
 * Values for {@code recovery/BeginRebuild} and {@code FinishRebuild}: what makes the next load of a
 * table its first.
 */
public record Rebuild(TableLoad load, List<Install> installs) {

  public TableSql target() {
    return load.target();
  }

  /** A dated dimension's own load forgets, since its versions keep their keys. */
  public boolean isDated() {
    return load.observations() != null;
  }

  public List<TableDef> remembered() {
    return installs.stream().map(Install::table).filter(TableDef::isAuxiliary).toList();
  }

  public int columnCount() {
    return installs.get(0).table().columns().size();
  }

  /** The rows {@code o} that the source should still hold. */
  public List<String> isLive() {
    TableSql target = target();
    return target.isPeriodic()
        ? List.of(
            "%s = (SELECT MAX(%s) FROM %s)"
                .formatted(target.periodKey().of("o"), target.periodKey(), target.name()))
        : target.isLive("o");
  }

  /**
   * A member of which only the key is known. It takes the values of the unknown member {@code u}.
   */
  public Projection forgotten() {
    TableSql target = target();
    Projection row = new Projection();
    for (Slot slot : load.shape().slots()) {
      row.copy(List.of(slot.name()), "u");
      ColumnDef companion = slot.companion();
      if (companion != null) {
        row.copy(List.of(companion.name()), "u");
      }
    }
    if (target.isVersioned()) {
      row.copy(List.of(target.validFrom()), "u");
    }
    return load.shape()
        .written(row)
        .add(target.deletedFlag(), "0")
        .add(target.inferredFlag(), "1")
        .add(target.updatedLoadId(), "@LoadId");
  }
}
