package dev.starsmith.generator.life;

import java.sql.SQLException;
import java.util.List;

/** A rule that holds after each load. One may remember what it saw after the load before. */
interface Invariant {

  void check(World world) throws SQLException, Violation;

  static List<Invariant> all() {
    return List.of(
        new LiveRows(),
        new NothingLost(),
        new NoFalseVersions(),
        new DatedRows(),
        Invariant::badRowsAreRejects,
        world -> world.stage.expect("The audit is clean", "EXEC etl.Audit;", List.of()));
  }

  private static void badRowsAreRejects(World world) throws SQLException, Violation {
    Design design = world.design();
    // Without source.key, a change of another row with the same key supersedes a bad one.
    boolean isRejected =
        world.knowledge.troubled(design).stream()
            .anyMatch(
                row ->
                    row.isBad()
                        && !(design.is(Trait.IDENTITY, "unnamed")
                            && world.knowledge.sharesKey(row)));
    if (isRejected && design.is(Trait.BAD_ROWS, "quarantine")) {
      world.stage.expect(
          "A bad row is a reject",
          "SELECT SIGN(COUNT(*)) FROM etl.Reject WHERE Status IN ('open', 'outdated')",
          List.of(Stored.row(1)));
    }
  }
}
