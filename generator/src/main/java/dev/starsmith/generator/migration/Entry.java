package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Table;
import dev.starsmith.runner.Past;
import org.jspecify.annotations.Nullable;

/** A row that an upgrade adds to the Lineage table. It describes the old model. */
public record Entry(
    String table,
    String kind,
    String name,
    Event event,
    @Nullable String newName,
    @Nullable String type,
    @Nullable String scd,
    @Nullable String dimension) {
  static final String TABLE = "table";

  public enum Event {
    LEFT,
    RENAMED,
    RESTATED;

    @Override
    public String toString() {
      return Keywords.of(this);
    }
  }

  static Entry left(Table table) {
    return new Entry(
        table.id(), TABLE, table.id(), Event.LEFT, null, Keywords.of(table.kind()), null, null);
  }

  static Entry of(Table table, Member was, Event event, @Nullable String newName) {
    return new Entry(
        table.id(),
        was.kind(),
        was.name(),
        event,
        newName,
        was instanceof Member.OfColumn it ? it.column().type().toString() : null,
        "" + was.scd().number(),
        was instanceof Member.OfReference it ? it.dimension().name().text() : null);
  }

  Past.Change change() {
    return new Past.Change(table, kind, name, event.toString(), newName);
  }
}
