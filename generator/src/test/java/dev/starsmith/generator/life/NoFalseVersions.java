package dev.starsmith.generator.life;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A key that the source has left alone gains no version, whatever has happened to the model. */
final class NoFalseVersions implements Invariant {
  private final Map<Integer, List<SourceRow>> loaded = new HashMap<>();
  private List<List<@Nullable String>> counts = List.of();

  @Override
  public void check(World world) throws SQLException, Violation {
    Design design = world.design();
    if (design.isDated() || design.is(Trait.KIND, "periodic_snapshot")) {
      return;
    }
    List<Integer> quiet =
        loaded.keySet().stream()
            .filter(world.knowledge::wasQuiet)
            .filter(
                code ->
                    world
                        .knowledge
                        .rowsOf(design, code)
                        .equals(Optional.ofNullable(loaded.get(code))))
            .toList();
    String count = "SELECT t.Code, COUNT(*) %s GROUP BY t.Code ORDER BY t.Code";
    if (design.hasVersions() && !quiet.isEmpty()) {
      world.stage.expect(
          "No version opens without a change",
          count.formatted(world.stored().from(Stored.codeIn(quiet))),
          counts.stream()
              .filter(row -> quiet.contains(Integer.valueOf(String.valueOf(row.get(0)))))
              .toList());
    }
    counts = world.stage.query(count.formatted(world.stored().from("1 = 1")));
    loaded.clear();
    for (int code = 0; code < SourceRow.Field.CODE.bound; code++) {
      Optional<List<SourceRow>> rows = world.knowledge.rowsOf(design, code);
      if (rows.isPresent()) {
        loaded.put(code, rows.get());
      }
    }
  }
}
