package dev.starsmith.generator.life;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A model, and what happens to it and to its source. */
record Life(Design design, List<Event> events) {

  static Life draw(long seed) {
    // Neighbouring seeds would give Random alike first numbers.
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Design design = Design.draw(random);
    return new Life(design, new Events(random).draw());
  }

  /** Plays the life, and its twin if it has one. Returns the first rule that breaks. */
  Optional<Finding> play(Engine engine) throws SQLException {
    List<List<List<@Nullable String>>> tables = new ArrayList<>();
    Optional<Finding> finding = play(engine, design, new Twin(tables, false));
    if (finding.isPresent() || !design.has(Trait.TWIN)) {
      return finding;
    }
    Design other =
        design
            .with(Trait.LOCK, design.has(Trait.LOCK) ? "no" : "yes")
            .with(Trait.DML, design.is(Trait.DML, "merge") ? "separate" : "merge");
    return play(engine, other, new Twin(tables, true));
  }

  private Optional<Finding> play(Engine engine, Design first, Twin twin) throws SQLException {
    try (Workspace workspace = engine.newWorkspace()) {
      Stage stage = new Stage(workspace, first);
      try {
        World world = new World(stage, first, feeds(), twin);
        for (Event event : events) {
          event.happen(world);
        }
        return Optional.empty();
      } catch (Violation violation) {
        return Optional.of(stage.finding(violation));
      } catch (SQLException e) {
        return Optional.of(stage.finding(new Violation("Each statement runs", e.toString())));
      }
    }
  }

  private Set<String> feeds() {
    Set<String> feeds = new HashSet<>(Set.of(design.get(Trait.FEED)));
    for (Event event : events) {
      if (event instanceof Event.Migrate migrate && migrate.trait() == Trait.FEED) {
        feeds.add(migrate.value());
      }
    }
    return feeds;
  }
}
