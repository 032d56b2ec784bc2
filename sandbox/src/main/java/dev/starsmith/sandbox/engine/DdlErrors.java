package dev.starsmith.sandbox.engine;

import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Ddl;
import java.util.Set;

/** What a failed definition ends, which depends more on the statement than on the error. */
final class DdlErrors {
  private static final Set<Class<?>> CHANGE_A_TABLE =
      Set.of(
          Ddl.Add.class,
          Ddl.AlterColumn.class,
          Ddl.DropParts.class,
          Ddl.Enforce.class,
          Ddl.Track.class,
          Ddl.SetVersioning.class,
          Ddl.CreateIndex.class,
          Ddl.DropIndex.class,
          Ddl.Maintain.class,
          Ddl.Truncate.class);

  /** A missing table and a repeated column, which ALTER TABLE finds as it compiles. */
  private static final Set<Integer> FOUND_EARLY = Set.of(4902, 2705);

  private DdlErrors() {}

  static SqlError of(Ddl ddl, SqlError error) {
    if (ddl instanceof Ddl.CreateSynonym && error.reach() == SqlError.Reach.TRANSACTION) {
      return error.reaching(SqlError.Reach.STATEMENT);
    }
    boolean structural =
        CHANGE_A_TABLE.contains(ddl.getClass())
            || (ddl instanceof Ddl.Drop drop && drop.what().equals("TABLE"));
    if (!structural || error.reach() != SqlError.Reach.STATEMENT) {
      return error;
    }
    return error.reaching(
        FOUND_EARLY.contains(error.number()) ? SqlError.Reach.SCOPE : SqlError.Reach.TRANSACTION);
  }
}
