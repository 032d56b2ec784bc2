package dev.starsmith.generator.life;

import dev.starsmith.generator.life.SourceRow.Field;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** With {@code effective}, a row that was loaded says what its member was at its time, for good. */
final class DatedRows implements Invariant {

  private final Map<String, SourceRow> known = new TreeMap<>();

  @Override
  public void check(World world) throws SQLException, Violation {
    Design design = world.design();
    if (!design.isDated()) {
      return;
    }
    // A later row of the same key and time corrects the logged one.
    for (SourceRow row : world.knowledge.shown()) {
      known.computeIfPresent(row.slot(design), (slot, old) -> old.equals(row) ? old : null);
    }
    for (int code = 0; code < Field.CODE.bound; code++) {
      for (SourceRow row : world.knowledge.rowsOf(design, code).orElse(List.of())) {
        if (world.isDue(row)) {
          known.put(row.slot(design), row);
        }
      }
    }
    Stored stored = world.stored();
    for (SourceRow row : known.values()) {
      String isValid =
          "t.Code = %s AND t.ValidFrom <= '%2$s' AND '%2$s' < t.ValidTo"
              .formatted(row.code(), row.at().toLocalDate());
      world.stage.expect(
          "Dated history holds each row that it was given",
          stored.select(stored.name(), isValid),
          List.of(Stored.row(row.name(design))));
    }
  }
}
