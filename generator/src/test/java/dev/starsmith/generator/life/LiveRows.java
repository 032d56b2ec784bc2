package dev.starsmith.generator.life;

import dev.starsmith.generator.life.SourceRow.Field;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The live rows are those of a fresh load, worked out here so that no fault can be in both. */
final class LiveRows implements Invariant {

  @Override
  public void check(World world) throws SQLException, Violation {
    Design design = world.design();
    if (design.isDated()) {
      return;
    }
    boolean isFixed = design.isDimension() && design.is(Trait.AMOUNT_SCD, "0");
    List<Integer> codes = new ArrayList<>();
    List<List<@Nullable String>> expected = new ArrayList<>();
    for (int code = 0; code < Field.CODE.bound; code++) {
      Optional<List<SourceRow>> rows = world.knowledge.rowsOf(design, code);
      if (rows.isPresent()) {
        codes.add(code);
        if (!rows.get().isEmpty()) {
          expected.add(total(design, rows.get(), isFixed));
        }
      }
    }
    Stored stored = world.stored();
    String columns = isFixed ? stored.values().replace("t.Amount", "0") : stored.values();
    world.stage.expect(
        "Live rows equal a fresh load",
        stored.select(
            columns + (design.has(Trait.EXTRA_COLUMN) ? ", t.Extra" : ""),
            stored.isLive() + " AND " + Stored.codeIn(codes)),
        expected);
  }

  private static List<@Nullable String> total(
      Design design, List<SourceRow> rows, boolean isFixed) {
    SourceRow first = rows.get(0);
    List<@Nullable String> total =
        Stored.row(
            first.code(),
            rows.stream()
                .flatMap(row -> Stream.ofNullable(row.name(design)))
                .max(Comparator.naturalOrder())
                .orElse(null),
            isFixed ? 0 : rows.stream().mapToInt(row -> row.get(Field.AMOUNT)).sum());
    if (design.hasReference()) {
      total.add(first.get(Field.OWNER) == 2 ? null : String.valueOf(first.get(Field.OWNER)));
    }
    if (design.has(Trait.EXTRA_COLUMN)) {
      total.add(String.valueOf(first.parent()));
    }
    return total;
  }
}
