package dev.starsmith.sandbox.admin;

import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Index;
import dev.starsmith.sandbox.catalog.Space;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.SqlType;
import org.jspecify.annotations.Nullable;

/** Creates filegroups and partition schemes, and decides where tables and indexes lie. */
final class Spaces {
  private final Frame frame;
  private final Database database;

  Spaces(Frame frame, Database database) {
    this.frame = frame;
    this.database = database;
  }

  void addFilegroup(String name) {
    if (database.spaces.containsKey(Name.key(name))) {
      throw SqlError.of(5035, "Filegroup '%s' already exists in this database.", name);
    }
    add(name, false, null);
  }

  void addFunction(Ddl.CreatePartitionFunction function) {
    requireNew(database.partitionFunctions.get(Name.key(function.name())), function.name());
    SqlType type = SqlType.named(function.type(), 1, database.collation);
    frame.journal().set(database.partitionFunctions, Name.key(function.name()), type);
  }

  void addScheme(Ddl.CreatePartitionScheme scheme) {
    SqlType parameter = database.partitionFunctions.get(Name.key(scheme.function()));
    if (parameter == null) {
      throw SqlError.of(208, "Invalid object name '%s'.", scheme.function());
    }
    requireNew(database.spaces.get(Name.key(scheme.name())), scheme.name());
    add(scheme.name(), true, parameter);
  }

  private static void requireNew(@Nullable Object existing, String name) {
    if (existing != null) {
      throw SqlError.of(2714, "There is already an object named '%s' in the database.", name);
    }
  }

  private Space add(String name, boolean isScheme, @Nullable SqlType parameter) {
    Space space = new Space(Catalog.nextId(), name, isScheme, parameter);
    frame.journal().set(database.spaces, Name.key(name), space);
    return space;
  }

  /**
   * A name that is not known is taken to exist, so that a model runs without its server's set-up.
   */
  Space named(String name, boolean isScheme) {
    Space space = database.spaces.get(Name.key(name));
    return space == null ? add(name, isScheme, null) : space;
  }

  /** Where an ON clause points. No clause, and "default", mean where the table's rows lie. */
  Space.Location locate(Table table, Ddl.@Nullable Place place) {
    if (place == null || table.isPrivate() || place.name().equalsIgnoreCase("default")) {
      return table.location;
    }
    Space space = named(place.name(), !place.columns().isEmpty());
    if (!space.isScheme() && place.columns().isEmpty()) {
      return new Space.Location(space, 0);
    }
    if (!space.isScheme()) {
      throw SqlError.of(1921, "Invalid partition scheme '%s' specified.", place.name());
    }
    if (place.columns().size() != 1) {
      throw SqlError.of(2726, "The partition scheme '%s' takes one column.", place.name());
    }
    Column column = TableBuilder.keyColumn(table, place.columns().get(0));
    if (space.parameter() != null && !space.parameter().equals(column.type())) {
      throw SqlError.of(
          7726,
          "Partition column '%s' has data type %s which is different from the partition function's.",
          column.name(),
          column.type());
    }
    return new Space.Location(space, column.id());
  }

  /** Refuses an index that cannot lie where it asks to. */
  static void requireAligned(Table table, Index index) {
    Space.Location location = index.location();
    if (index.isUnique() && location.isPartitioned() && !index.keys().contains(location.column())) {
      throw SqlError.of(
          1908,
          "Column '%s' is partitioning column of the index '%s'. Partition columns for a unique index must be a subset of the index key.",
          table.column(location.column()).name(),
          index.name());
    }
    if (index.role() == Ddl.Role.COLUMNSTORE
        && (location.isPartitioned() || table.location.isPartitioned())
        && !location.equals(table.location)) {
      throw SqlError.of(
          35316,
          "The statement failed because a columnstore index must be partition-aligned with the base table.");
    }
  }
}
