package dev.starsmith.generator.life;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.life.SourceRow.Field;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a failing life as small as it will go while it breaks the same rule. */
final class Shrinker {

  private final Engine engine;
  private Life life;
  private Finding finding;

  Shrinker(Engine engine, Life life, Finding finding) {
    this.engine = engine;
    this.life = life;
    this.finding = finding;
  }

  Finding shrink() throws SQLException {
    // First whatever makes each further attempt quicker.
    attempt(new Life(life.design().with(Trait.TWIN, "no"), life.events()));
    attempt(
        new Life(
            life.design(),
            life.events().stream()
                .map(e -> e instanceof Event.Load load ? new Event.Load(load.resync(), 0) : e)
                .toList()));
    // Most rows have nothing to do with the fault.
    for (int size = 8; size > 0; size /= 2) {
      for (int first = 0; first < Field.CODE.bound; first += size) {
        dropRows(first, first + size);
      }
    }
    for (int i = life.events().size() - 1; i >= 0; i--) {
      replace(i, i + 1, List.of());
    }
    for (Trait trait : Trait.values()) {
      Design plainer = life.design().with(trait, trait.choices().get(0));
      if (!plainer.equals(life.design()) && plainer.isValid()) {
        attempt(new Life(plainer, life.events()));
      }
    }
    for (int i = life.events().size() - 1; i >= 0; i--) {
      if (!replace(i, i + 1, List.of())) {
        simplify(i);
      }
    }
    return finding;
  }

  private void dropRows(int from, int to) throws SQLException {
    List<Event> rest =
        life.events().stream()
            .filter(event -> event.rowId().stream().noneMatch(id -> id >= from && id < to))
            .toList();
    if (rest.size() < life.events().size()) {
      attempt(new Life(life.design(), rest));
    }
  }

  private void simplify(int index) throws SQLException {
    for (Event plainer : life.events().get(index).plainer()) {
      if (replace(index, index + 1, List.of(plainer))) {
        simplify(index);
        return;
      }
    }
  }

  private boolean replace(int from, int to, List<Event> others) throws SQLException {
    List<Event> events = new ArrayList<>(life.events());
    events.subList(from, to).clear();
    events.addAll(from, others);
    return attempt(new Life(life.design(), events));
  }

  private boolean attempt(Life smaller) throws SQLException {
    Optional<Finding> found = smaller.play(engine).filter(f -> f.rule().equals(finding.rule()));
    if (found.isPresent()) {
      life = smaller;
      finding = found.get();
    }
    return found.isPresent();
  }
}
