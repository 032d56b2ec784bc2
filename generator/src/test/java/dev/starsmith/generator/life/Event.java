package dev.starsmith.generator.life;

import dev.starsmith.generator.life.SourceRow.Field;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Something that happens in a life. It must make sense after any other, and do nothing where it
 * does not apply, since shrinking leaves events out. {@link Events} draws them.
 */
interface Event {

  void happen(World world) throws SQLException, Violation;

  /** Plainer events for shrinking to try in its place. */
  default List<Event> plainer() {
    return List.of();
  }

  /** The source row that it is about. */
  default OptionalInt rowId() {
    return OptionalInt.empty();
  }

  /** A change of src.S. */
  interface Edit extends Event {

    int id();

    Optional<String> sql(World world);

    @Override
    default OptionalInt rowId() {
      return OptionalInt.of(id());
    }

    @Override
    default void happen(World world) throws SQLException {
      world.edit(List.of(this));
    }
  }

  record Put(SourceRow row) implements Edit {
    @Override
    public int id() {
      return row.id();
    }

    @Override
    public Optional<String> sql(World world) {
      return world.source.put(row, world.time());
    }

    @Override
    public List<Event> plainer() {
      return Stream.of(Field.values())
          .filter(field -> row.get(field) != 0)
          .<Event>map(field -> new Put(row.with(field, 0)))
          .toList();
    }
  }

  record Change(int id, Field field, int value) implements Edit {
    @Override
    public Optional<String> sql(World world) {
      return world.source.row(id).flatMap(row -> new Put(row.with(field, value)).sql(world));
    }
  }

  record Delete(int id) implements Edit {
    @Override
    public Optional<String> sql(World world) {
      return world.source.delete(id);
    }
  }

  record Transaction(List<Edit> edits) implements Event {
    @Override
    public OptionalInt rowId() {
      return edits.get(0).rowId();
    }

    @Override
    public void happen(World world) throws SQLException {
      world.edit(edits);
    }

    @Override
    public List<Event> plainer() {
      return List.copyOf(edits);
    }
  }

  record MoveOwner(int id, int town, int day) implements Event {
    @Override
    public void happen(World world) throws SQLException {
      if (world.design().hasReference()) {
        world.stage.sql(
            "DELETE src.Owner WHERE OwnerId = %1$s; INSERT src.Owner VALUES (%1$s, %2$s, '%3$s');"
                .formatted(id, town, SourceRow.day(day).toLocalDate()));
      }
    }
  }

  /**
   * A run, with what must follow it.
   *
   * @param repeats the runs after it that must write nothing: none, a load, or a load and a resync.
   *     Not always both, or no feed would ever be more than one load from a resync.
   */
  record Load(boolean resync, int repeats) implements Event {
    @Override
    public void happen(World world) throws SQLException, Violation {
      world.load(resync, repeats);
    }

    @Override
    public List<Event> plainer() {
      return Stream.<Event>of(new Load(false, repeats), new Load(resync, 0))
          .filter(other -> !other.equals(this))
          .toList();
    }
  }

  /** A new model, which the next load migrates to. */
  record Migrate(Trait trait, String value) implements Event {
    @Override
    public void happen(World world) {
      // The source's primary key is not the model's to change.
      if (trait != Trait.IDENTITY || !world.design().is(trait, "key")) {
        world.propose(world.design().with(trait, value));
      }
    }
  }

  /** Things that an operator does, or that befall a warehouse. */
  enum Mishap implements Event {
    RETRY {
      @Override
      public void happen(World world) throws SQLException {
        if (world.isLoaded()) {
          world.stage.sql("EXEC etl.RetryRejects;");
        }
      }
    },
    EXPIRE_FEED {
      @Override
      public void happen(World world) throws SQLException {
        if (world.design().is(Trait.FEED, "cdc")) {
          world.stage.cleanUpCapture();
          world.knowledge.missStates();
        } else if (world.design().is(Trait.FEED, "change_tracking")) {
          world.stage.sql(
              "ALTER TABLE src.S DISABLE CHANGE_TRACKING;\nGO\nALTER TABLE src.S ENABLE CHANGE_TRACKING;");
        }
      }
    },
    EMPTY_FACT {
      @Override
      public void happen(World world) throws SQLException {
        if (world.isLoaded() && !world.design().isDimension()) {
          world.stage.sql("TRUNCATE TABLE dw.FactT;");
          world.forgetRows();
        }
      }
    },
    WAIT {
      @Override
      public void happen(World world) {
        world.waitUntilAllIsDue();
      }
    },
    LEAVE_MODEL {
      @Override
      public void happen(World world) throws SQLException, Violation {
        world.leaveModel();
      }
    },
    ROLL_BACK {
      @Override
      public void happen(World world) {
        world.rollBack();
      }
    }
  }
}
