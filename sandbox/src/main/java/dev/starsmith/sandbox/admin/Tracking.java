package dev.starsmith.sandbox.admin;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.ChangeJournal;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Field;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Switches Change Tracking and system versioning on and off. */
public final class Tracking {
  private final Frame frame;

  public Tracking(Frame frame) {
    this.frame = frame;
  }

  void trackDatabase(Database database, boolean on) {
    if (on && database.isOn("CHANGE_TRACKING")) {
      throw SqlError.of(
          5088, "Change tracking is already enabled for database '%s'.", database.name);
    }
    if (!on && database.tables().stream().anyMatch(table -> table.trackedFrom >= 0)) {
      throw SqlError.of(
          22115,
          "Change tracking is enabled for one or more tables in database '%s'. Disable change tracking on each table before disabling it for the database.",
          database.name);
    }
    frame
        .backend()
        .run(
            "CREATE SEQUENCE IF NOT EXISTS %1$s_version; CREATE TABLE IF NOT EXISTS %1$s (transaction int8, version int8 PRIMARY KEY DEFAULT nextval('%1$s_version'))"
                .formatted(database.commits()));
  }

  void track(Table table, boolean on) {
    if (on == table.trackedFrom >= 0) {
      throw SqlError.of(
          on ? 4996 : 4998,
          "Change tracking is %s enabled for table '%s'.",
          on ? "already" : "not",
          table.name());
    }
    if (!table.database.isOn("CHANGE_TRACKING")) {
      throw SqlError.of(
          1718,
          "Change tracking must be enabled on database '%s' before it can be enabled on table '%s'.",
          table.database.name,
          table.name());
    }
    if (table.primaryKey().isEmpty()) {
      throw SqlError.of(
          4997,
          "Cannot enable change tracking on table '%s'. Change tracking requires a primary key on the table.",
          table.name());
    }
    if (on) {
      refuseCascades(table);
      frame
          .backend()
          .run(
              "CREATE TABLE "
                  + table.changeLog()
                  + " (transaction int8, step int8, operation text, "
                  + table.primaryKey().stream().map(Layout::column).collect(joining(", "))
                  + "); CREATE INDEX ON "
                  + table.changeLog()
                  + " (transaction)");
      frame.journal().set(table.database.changeJournals, table.id(), null);
      expire(table, true);
    } else {
      Table changed = table.copy();
      changed.trackedFrom = -1;
      frame.backend().run("DROP TABLE " + table.changeLog());
      frame.store(changed);
    }
  }

  /** PostgreSQL would cascade on its own, unseen by the feed. */
  static void refuseCascades(Table table) {
    if (table.constraints.stream()
        .anyMatch(rule -> rule.rule() instanceof Ddl.ForeignKey key && !key.actions().isEmpty())) {
      throw new Refusal("cascading foreign keys on a table with a change feed");
    }
  }

  /**
   * Forgets a table's changes, and draws no version.
   *
   * @param restarts whether its history begins anew, as after TRUNCATE and unlike after cleanup
   */
  public void expire(Table table, boolean restarts) {
    Database database = table.database;
    frame.backend().run("DELETE FROM " + table.changeLog());
    Table changed = table.copy();
    changed.trackedFrom = frame.backend().number("SELECT max(version) FROM " + database.commits());
    frame.store(changed);
    if (restarts) {
      ChangeJournal old = database.changeJournals.get(table.id());
      int id = old == null ? Catalog.nextId() : old.id();
      frame
          .journal()
          .set(database.changeJournals, table.id(), new ChangeJournal(id, changed.trackedFrom));
    }
  }

  void version(Table table, Ddl.Versioning versioning) {
    Table changed = table.copy();
    changed.history = versioning.on() ? history(table, versioning.history()).id() : 0;
    frame.store(changed);
  }

  private Table history(Table table, @Nullable Name name) {
    if (table.first(column -> column.generated() == 1) == null
        || table.first(column -> column.generated() == 2) == null) {
      throw SqlError.of(
          13510, "Cannot set SYSTEM_VERSIONING to ON when SYSTEM_TIME period is not defined.");
    }
    if (table.primaryKey().isEmpty()) {
      throw SqlError.of(
          13553, "System versioned temporal table '%s' must have primary key defined.", table);
    }
    if (name != null && name.parts().size() != 2) {
      throw SqlError.of(
          13539,
          "Setting SYSTEM_VERSIONING to ON failed because history table '%s' is not specified in two-part name format.",
          name);
    }
    refuseCascades(table);
    if (name != null && table.database.find(name.schema(), name.last()) instanceof Table existing) {
      Function<Table, List<Field>> shape =
          each ->
              each.columns.stream()
                  .map(
                      column ->
                          new Field(Name.key(column.name()), column.copy(0, true).type(), true))
                  .toList();
      if (!shape.apply(existing).equals(shape.apply(table))) {
        throw SqlError.of(
            13523,
            "Setting SYSTEM_VERSIONING to ON failed because the columns of table '%s' and of table '%s' differ.",
            table,
            existing);
      }
      return existing;
    }
    TableBuilder builder =
        TableBuilder.creating(
            frame,
            name == null
                ? Name.of(
                    table.database.name, table.schema(), "MSSQL_TemporalHistoryFor_" + table.id())
                : Name.of(table.database.name, name.schema(), name.last()));
    table.columns.forEach(
        column ->
            builder.add(
                column.copy(builder.nextColumn(), column.nullable() || !column.isStored())));
    return builder.apply();
  }
}
