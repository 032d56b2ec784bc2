package dev.starsmith.generator.life;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Versions, revisions and kept rows stay, each state that a feed showed is one, and no other. */
final class NothingLost implements Invariant {

  private @Nullable Design before;
  private List<List<@Nullable String>> versions = List.of();
  private List<List<@Nullable String>> kept = List.of();

  @Override
  public void check(World world) throws SQLException, Violation {
    Design design = world.design();
    if (design.isDated()) {
      return;
    }
    if (design.hasVersions()) {
      versionsStay(world);
      if (design.isDimension() && !design.hasReference()) {
        versionsDiffer(world);
      }
    }
    if (design.versionsName() && !design.isAggregate()) {
      statesAreVersions(world);
    }
    if (design.keeps() && !design.isAggregate()) {
      keptRowsStay(world);
    }
    before = design;
  }

  private static String versioned(Stored stored, Design design) {
    boolean hasAmount = !design.isDimension() || design.is(Trait.AMOUNT_SCD, "2");
    return (design.versionsName() ? stored.name() : "NULL")
        + " AS Name, "
        + (hasAmount ? "CAST(t.Amount AS int)" : "0")
        + " AS Amount, "
        + (design.isDimension() ? "CAST(t.IsDeleted AS int)" : "0")
        + " AS IsDeleted";
  }

  private static String numbered(Stored stored, Design design) {
    return "(SELECT t.Code, ROW_NUMBER() OVER (PARTITION BY t.Code ORDER BY %s) AS N,\n%s %s)"
        .formatted(stored.age(), versioned(stored, design), stored.from("1 = 1"));
  }

  private void versionsStay(World world) throws SQLException, Violation {
    String query = "SELECT * FROM %s AS v\nWHERE %s ORDER BY Code, N";
    if (before != null && !versions.isEmpty()) {
      String old =
          versions.stream()
              .map(row -> row.get(0) + " * 100 + " + row.get(1))
              .collect(Collectors.joining(", ", "Code * 100 + N IN (", ")"));
      world.stage.expect(
          "No version has gone", query.formatted(numbered(world.stored(), before), old), versions);
    }
    versions =
        world.stage.query(query.formatted(numbered(world.stored(), world.design()), "1 = 1"));
  }

  private static void versionsDiffer(World world) throws SQLException, Violation {
    world.stage.expect(
        "No version repeats the one before",
        """
        WITH v AS %s
        SELECT a.Code FROM v AS a JOIN v AS b ON b.Code = a.Code AND b.N = a.N + 1
        WHERE a.Amount = b.Amount AND a.IsDeleted = b.IsDeleted
          AND COALESCE(CAST(a.Name AS varbinary(9)), 0x00) = COALESCE(CAST(b.Name AS varbinary(9)), 0x00)"""
            .formatted(
                numbered(world.stored(), world.design()).replace("NULL AS Name", "'' AS Name")),
        List.of());
  }

  private void statesAreVersions(World world) throws SQLException, Violation {
    for (SourceRow row : world.knowledge.passed()) {
      String name = row.name(world.design());
      String code = String.valueOf(row.code());
      if (versions.stream()
          .noneMatch(v -> code.equals(v.get(0)) && Objects.equals(name, v.get(2)))) {
        Stored stored = world.stored();
        String hasName = stored.name() + (name == null ? " IS NULL" : " = '" + name + "'");
        world.stage.expect(
            "Each state that the feed showed is a version",
            "SELECT SIGN(COUNT(*)) " + stored.from("t.Code = " + code + " AND " + hasName),
            List.of(Stored.row(1)));
      }
    }
  }

  private void keptRowsStay(World world) throws SQLException, Violation {
    Stored stored = world.stored();
    Set<Integer> codes = new TreeSet<>();
    kept.forEach(row -> codes.add(Integer.valueOf(String.valueOf(row.get(0)))));
    world.knowledge.passed().forEach(row -> codes.add(row.code()));
    world.stage.expect(
        "No kept row has gone",
        stored.select("t.Code", stored.isLive() + " AND " + Stored.codeIn(codes)),
        codes.stream().map(code -> Stored.row(code)).toList());
    kept = world.stage.query(stored.select("t.Code", stored.isLive()));
  }
}
