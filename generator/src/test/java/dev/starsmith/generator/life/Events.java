package dev.starsmith.generator.life;

import dev.starsmith.generator.life.SourceRow.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** Draws events. A new kind is one line of {@link #KINDS}, or of {@link #MIGRATIONS}. */
final class Events {

  private record Kind(int weight, Function<Events, List<Event>> draw) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(14, e -> List.of(new Event.Load(false, e.repeats()))),
          new Kind(4, e -> List.of(new Event.Load(true, e.repeats()))),
          new Kind(4, e -> List.of(Event.Mishap.RETRY)),
          new Kind(2, e -> List.of(Event.Mishap.EXPIRE_FEED)),
          new Kind(1, e -> List.of(Event.Mishap.EMPTY_FACT)),
          new Kind(4, e -> List.of(e.migration())),
          new Kind(3, Events::rolledBack),
          new Kind(1, Events::columnReturns),
          new Kind(1, e -> List.of(Event.Mishap.LEAVE_MODEL)));

  private record Migration(Trait trait, List<String> values) {
    Migration(Trait trait, String... values) {
      this(trait, values.length == 0 ? trait.choices() : List.of(values));
    }
  }

  private static final List<Migration> MIGRATIONS =
      List.of(
          new Migration(Trait.COMPARE),
          new Migration(Trait.BAD_ROWS),
          new Migration(Trait.NAME_SCD, "2", "6", "1"),
          new Migration(Trait.EXTRA_COLUMN, "yes", "tracked"),
          new Migration(Trait.NAME_TYPE, "varchar(8)"),
          new Migration(Trait.AMOUNT_TYPE, "bigint", "decimal(12,1)"),
          new Migration(Trait.IDENTITY, "named"),
          new Migration(Trait.NAME_COLUMN, "Title"),
          new Migration(Trait.WHERE),
          new Migration(Trait.FEED));

  private final Random random;

  /** A load costs the same for many rows as for few, so most lives have many that seldom meet. */
  private final int ids;

  Events(Random random) {
    this.random = random;
    ids = below(6) == 0 ? 2 : Field.CODE.bound - 1;
  }

  List<Event> draw() {
    List<Kind> urn =
        KINDS.stream().flatMap(kind -> Collections.nCopies(kind.weight(), kind).stream()).toList();
    List<Event> events = new ArrayList<>();
    for (int id = 0; id < ids; id++) {
      events.add(put(id));
    }
    if (below(4) > 0) {
      events.add(new Event.Load(false, 0));
    }
    for (int left = 2 + below(4); left > 0; left--) {
      for (int edits = below(ids + 2); edits > 0; edits--) {
        events.add(sourceEvent());
      }
      events.addAll(oneOf(random, urn).draw().apply(this));
    }
    events.addAll(List.of(Event.Mishap.WAIT, new Event.Load(false, 2)));
    // The source has a past that is older than the warehouse, and rows that a wider `where` would
    // bring.
    for (int id = 0; id < ids; id += 4) {
      events.add(ids, new Event.Change(id, Field.NAME, below(Field.NAME.bound)));
      events.add(ids, new Event.Change(id + 1, Field.HIDDEN, 1));
    }
    return events;
  }

  static <T> T oneOf(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private int below(int bound) {
    return random.nextInt(bound);
  }

  private Event sourceEvent() {
    int id = below(ids);
    return switch (below(12)) {
      case 0 -> new Event.MoveOwner(below(2), below(3), below(Field.DAY.bound));
      case 1, 2 -> new Event.Transaction(List.of(edit(id), edit(id ^ below(2))));
      default -> edit(id);
    };
  }

  private Event.Edit edit(int id) {
    Field field = oneOf(random, List.of(Field.values()));
    return switch (below(7)) {
      case 0 -> put(id);
      case 1 -> new Event.Delete(id);
      default ->
          new Event.Change(id, field, field == Field.CODE ? id + below(2) : below(field.bound));
    };
  }

  /** A good row, as a rule with a key of its own, and else with its neighbour's. */
  private Event.Edit put(int id) {
    SourceRow row = new SourceRow(id, Map.of(Field.CODE, below(6) > 0 ? id : id + 1));
    for (Field field : List.of(Field.NAME, Field.AMOUNT, Field.DAY, Field.OWNER)) {
      row = row.with(field, below(field.bound));
    }
    return new Event.Put(row);
  }

  /** A run costs more than all else, and the last load of each life has both repeats. */
  private int repeats() {
    return Math.max(0, below(4) - 1);
  }

  /** A release that is taken back, and perhaps made again in another way. */
  private List<Event> rolledBack() {
    Migration migration = oneOf(random, MIGRATIONS);
    Event load = new Event.Load(false, 0);
    List<Event> events =
        new ArrayList<>(List.of(migration(migration), load, sourceEvent(), Event.Mishap.ROLL_BACK));
    if (below(2) == 0) {
      events.addAll(List.of(load, migration(migration)));
    }
    return events;
  }

  /** Drawn apart, since three releases that concern one column would seldom meet by chance. */
  private List<Event> columnReturns() {
    Event load = new Event.Load(false, 0);
    return List.of(
        new Event.Migrate(Trait.EXTRA_COLUMN, "tracked"),
        load,
        Event.Mishap.ROLL_BACK,
        sourceEvent(),
        load,
        new Event.Migrate(Trait.EXTRA_COLUMN, oneOf(random, List.of("yes", "tracked"))));
  }

  private Event migration() {
    return migration(oneOf(random, MIGRATIONS));
  }

  private Event migration(Migration migration) {
    return new Event.Migrate(migration.trait(), oneOf(random, migration.values()));
  }
}
