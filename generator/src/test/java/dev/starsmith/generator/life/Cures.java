package dev.starsmith.generator.life;

import dev.starsmith.generator.life.SourceRow.Field;
import dev.starsmith.runner.RunResult;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** Does what the message of a failed run says. */
final class Cures {

  static final String RULE = "Each failure is one of Starsmith's own, and its message cures it";

  private Cures() {}

  /** Changes the world, or adds to the flags of the next run. */
  static void apply(World world, RunResult result, Set<String> flags)
      throws SQLException, Violation {
    String message = result.failures();
    List<SourceRow> troubled = world.knowledge.troubled(world.design());
    boolean isOwn =
        result.causes().stream()
            .allMatch(e -> !(e instanceof SQLException sql) || sql.getErrorCode() >= 50000);
    if (!isOwn) {
      throw new Violation(RULE, message);
    } else if (message.contains("refused") && result.clock() == null && world.isLoaded()) {
      world.stage.failedWith("refused");
      world.withdrawProposal();
    } else if (message.contains("--allow-mass-delete") && flags.add("allow-mass-delete")) {
      world.stage.failedWith("allow-mass-delete");
    } else if (message.contains("bad row") && !troubled.isEmpty()) {
      world.stage.failedWith("bad row");
      correctSource(world);
    } else if (message.contains("resync") && flags.add("resync")) {
      world.stage.failedWith("resync");
    } else {
      throw new Violation(RULE, message);
    }
  }

  /** Mends each bad row, and deletes each second row of a key. */
  private static void correctSource(World world) throws SQLException {
    while (!world.knowledge.troubled(world.design()).isEmpty()) {
      SourceRow row = world.knowledge.troubled(world.design()).get(0);
      world.edit(
          List.of(
              row.isBad()
                  ? new Event.Change(row.id(), Field.FLAW, 0)
                  : new Event.Delete(row.id())));
    }
  }
}
