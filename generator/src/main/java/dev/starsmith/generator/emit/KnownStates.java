package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.Slot;

/** Values for {@code load/screen/known-states.ftl}. */
public record KnownStates(ShapeSql shape) {

  /**
   * Whether versions follow on from rows that another loader wrote, at a time that is not known.
   */
  public boolean followsAdopted() {
    return shape.table().isAdopted() && shape.appliesInOrder();
  }

  /** That the landed state {@code l} is the stored version {@code o}. */
  public String isStored() {
    return Expressions.all(
        shape.slotsWhere(KnownStates::tellsVersions).stream()
            .map(slot -> SlotSql.same(slot, slot.name().of("l"), slot.name().of("o")))
            .toList());
  }

  private static boolean tellsVersions(Slot slot) {
    return slot.scd().opensVersion() && slot.link() == null && !slot.isHash();
  }
}
