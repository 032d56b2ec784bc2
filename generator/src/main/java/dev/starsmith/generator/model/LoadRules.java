package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.UserSql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The choices that shape a table's load.
 *
 * @param replaceBy the columns of a parent whose rows are replaced together
 * @param firstLoadBatch rows per commit in a first load, or 0 for one transaction
 * @param loadsAfter the tables that the model says must load first
 */
public record LoadRules(
    Deletes deletes,
    Compare compare,
    BadRows badRows,
    List<Located> replaceBy,
    int firstLoadBatch,
    @Nullable UserSql before,
    @Nullable UserSql after,
    List<Located> loadsAfter,
    List<Check> checks) {

  public enum Deletes {
    FLAG,
    REMOVE,
    KEEP,
    /** A fact that does not say: rows seen to leave are removed, and a resync removes none. */
    UNSTATED
  }

  public enum Compare {
    COLUMNS,
    HASH
  }

  public enum BadRows {
    FAIL,
    QUARANTINE
  }
}
