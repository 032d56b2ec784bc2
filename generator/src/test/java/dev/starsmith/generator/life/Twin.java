package dev.starsmith.generator.life;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the second playing of a life to the rows of the first.
 *
 * @param tables the table after each load of the first
 */
record Twin(List<List<List<@Nullable String>>> tables, boolean isSecond) {

  void compare(World world) throws SQLException, Violation {
    Stored stored = world.stored();
    String query = stored.select(stored.values() + ", " + stored.liveFlag(), "1 = 1");
    if (!isSecond) {
      tables.add(world.stage.query(query));
    } else {
      world.stage.expect("Locks and DML styles agree", query, tables.remove(0));
    }
  }
}
