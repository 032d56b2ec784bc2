package dev.starsmith.generator.emit;

import dev.starsmith.generator.sql.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Values for the {@code upsert} macro, the only step that knows {@code dml}. The table is {@code o}
 * and the incoming rows are {@code n}, at most one for each key.
 *
 * @param updatesIf which matched rows are updated; null for all
 * @param insertsIf which rows are new, where that is already known
 */
public record Upsert(
    boolean merges,
    ObjectName table,
    String rows,
    String matches,
    Projection update,
    @Nullable String updatesIf,
    Projection insert,
    @Nullable String insertsIf) {
  /** Whether one statement both updates and inserts. */
  public boolean isMerged() {
    return merges && !update.isEmpty();
  }
}
