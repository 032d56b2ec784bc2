package dev.starsmith.generator.plan.apply;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;

/** How landed rows change a table. */
public sealed interface Apply permits Overwrite, Append, Restate {
  static Apply of(Table table, Source source) {
    if (source.effective() != null) {
      return new Restate();
    }
    return table.isVersioned()
        ? new Append(source.isOrdered() && !table.isAggregated())
        : new Overwrite();
  }

  /** Whether a change can leave the stored row as history. */
  boolean addsVersions();

  /** Whether one load can open several versions of a key, after the stored one. */
  boolean isInOrder();

  /** Whether a key's history is rebuilt whole. */
  boolean restates();

  /** Whether each key's states are put in order before they are applied. */
  default boolean hasTimeline() {
    return isInOrder() || restates();
  }
}
