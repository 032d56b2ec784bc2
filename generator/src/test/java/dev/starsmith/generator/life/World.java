package dev.starsmith.generator.life;

import dev.starsmith.runner.RunResult;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A life in play: its source, its warehouse and its clock. */
final class World {

  private static final int MOST_CURES = 4;

  final Stage stage;
  final Source source;
  final Knowledge knowledge;

  private final Twin twin;
  private final boolean isRealTime;
  private final List<Design> deployed = new ArrayList<>();
  private List<Invariant> invariants = Invariant.all();
  private Design design;
  private LocalDateTime time = LocalDateTime.parse("2024-01-01T00:00");
  private boolean hasJustRun;

  World(Stage stage, Design design, Set<String> feeds, Twin twin) throws SQLException {
    this.stage = stage;
    this.design = design;
    this.twin = twin;
    isRealTime = feeds.contains("cdc") || feeds.contains("temporal");
    source = new Source(design);
    knowledge = new Knowledge(source);
    stage.sql(source.create(feeds));
  }

  Design design() {
    return design;
  }

  Stored stored() {
    return new Stored(design);
  }

  LocalDateTime time() {
    return time;
  }

  boolean isDue(SourceRow row) {
    return isRealTime || !row.at().isAfter(time);
  }

  void waitUntilAllIsDue() {
    time = time.plusDays(13);
  }

  boolean isLoaded() {
    return !deployed.isEmpty();
  }

  /** Makes the edits in one transaction. */
  void edit(List<Event.Edit> edits) throws SQLException {
    time = time.plusMinutes(100);
    List<String> statements = new ArrayList<>();
    edits.forEach(edit -> edit.sql(this).ifPresent(statements::add));
    if (statements.isEmpty()) {
      return;
    }
    if (statements.size() > 1) {
      statements.add(0, "BEGIN TRANSACTION;");
      statements.add("COMMIT;");
    }
    if (isRealTime && hasJustRun) {
      // Commit times are rounded, and one that ties with a full read counts as part of it.
      statements.add(0, "WAITFOR DELAY '00:00:00.010';");
    }
    hasJustRun = false;
    stage.sql(String.join("\n", statements));
    knowledge.edited();
  }

  void propose(Design next) {
    if (isLoaded() && next.isValid()) {
      design = next;
    }
  }

  /** Goes back to the model before the deployed one. */
  void rollBack() {
    if (deployed.size() > 1) {
      propose(deployed.get(deployed.size() - 2));
    }
  }

  /** One run without the table. The next load brings it back. */
  void leaveModel() throws SQLException, Violation {
    if (!isLoaded()) {
      return;
    }
    time = time.plusHours(3);
    Design last = deployed.get(deployed.size() - 1);
    RunResult result = stage.load(ModelText.withoutTable(last), clock(), List.of());
    if (result.exitCode() != 0) {
      throw new Violation("A table can leave the model", result.failures());
    }
    // Where its source rows were remembered, it returns with a resync.
    if (last.is(Trait.IDENTITY, "named")) {
      knowledge.readsOtherwise(last);
    }
  }

  /** Takes up the deployed model again, as one does after a refusal. */
  void withdrawProposal() {
    design = deployed.get(deployed.size() - 1);
  }

  /** The user has taken the table's rows back. */
  void forgetRows() {
    invariants = Invariant.all();
    knowledge.doubtAll(design);
  }

  void load(boolean resync, int repeats) throws SQLException, Violation {
    time = time.plusHours(3);
    boolean isFull = runUntilCured(resync);
    knowledge.loaded(design, isFull);
    twin.compare(this);
    if (!twin.isSecond()) {
      check();
      if (repeats > 0) {
        repeat("A second run writes nothing", List.of());
      }
    }
    boolean isSettled = knowledge.isComplete() || resync;
    boolean mayFail = design.is(Trait.BAD_ROWS, "fail") && !knowledge.troubled(design).isEmpty();
    if (repeats > 1 && isSettled && !mayFail) {
      repeat("A resync after a load writes nothing", List.of("resync", "allow-mass-delete"));
    }
  }

  /** Returns whether the run that succeeded was a resync. */
  private boolean runUntilCured(boolean resync) throws SQLException, Violation {
    Set<String> flags = new TreeSet<>(resync ? Set.of("resync") : Set.of());
    for (int cures = 0; ; cures++) {
      RunResult result = run(flags);
      if (result.exitCode() == 0) {
        return flags.contains("resync");
      }
      if (cures == MOST_CURES) {
        throw new Violation(Cures.RULE, result.failures());
      }
      Cures.apply(this, result, flags);
    }
  }

  private String clock() {
    return isRealTime ? "now" : time + ":00";
  }

  private RunResult run(Collection<String> flags) throws SQLException, Violation {
    hasJustRun = true;
    RunResult result = stage.load(design, clock(), flags);
    Design last = isLoaded() ? deployed.get(deployed.size() - 1) : null;
    if (result.clock() != null && !design.equals(last)) {
      deployed.add(design);
      if (last != null) {
        migrated(last);
      }
    }
    return result;
  }

  private void migrated(Design from) throws Violation {
    if (Stream.of(Trait.FEED, Trait.WHERE, Trait.IDENTITY)
        .anyMatch(trait -> !from.is(trait, design.get(trait)))) {
      knowledge.readsOtherwise(design);
    }
    // A resync reads rows in a temporal table's history that no backfill sees.
    if (design.isDated() && design.is(Trait.FEED, "temporal") && design.has(Trait.EXTRA_COLUMN)) {
      knowledge.readsOtherwise(design);
    }
    if (design.has(Trait.EXTRA_COLUMN)
        && !design.tracksExtra()
        && deployed.stream().anyMatch(Design::tracksExtra)) {
      throw new Violation("A column with history is never overwritten", "the model was accepted");
    }
  }

  private void check() throws SQLException, Violation {
    for (Invariant invariant : invariants) {
      invariant.check(this);
    }
  }

  private void repeat(String rule, List<String> flags) throws SQLException, Violation {
    RunResult result = run(flags);
    if (result.exitCode() != 0) {
      throw new Violation(rule + ", and succeeds", result.failures());
    }
    stage.expect(
        rule,
        """
        SELECT TableName, RowsInserted, RowsUpdated, RowsVersioned, RowsDeleted FROM etl.LoadLog AS l
        WHERE RunId = (SELECT MAX(RunId) FROM etl.Run)
          AND (RowsInserted + RowsUpdated + RowsVersioned + RowsDeleted > 0
               OR EXISTS (SELECT 1 FROM %s WHERE l.LoadId IN (CreatedLoadId, UpdatedLoadId)))"""
            .formatted(stored().table()),
        List.of());
  }
}
