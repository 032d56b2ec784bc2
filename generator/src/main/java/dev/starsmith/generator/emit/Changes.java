package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values for {@code recovery/ShowChanges}: one table's rows before and after a run.
 *
 * @param journal where the rows from before are, unless none are kept
 */
public record Changes(ShapeSql shape, @Nullable Journal journal) {

  /** A column, with its text in the old row {@code o} and the new row {@code n}. */
  public record Value(SqlName name, String before, String after) {}

  public TableSql target() {
    return shape.target();
  }

  public Key key() {
    return new Key(shape.reads().key(), shape.settings().dialect());
  }

  private List<Slot> shown() {
    return shape.slotsWhere(slot -> !slot.isHash());
  }

  /** The key and the shown columns of a row. */
  public String row(String alias) {
    return new Projection().copy(target().key(), alias).copy(Slot.names(shown()), alias).values();
  }

  public List<Value> values() {
    return shown().stream()
        .map(slot -> new Value(slot.name(), text(slot, "o"), text(slot, "n")))
        .toList();
  }

  private String text(Slot slot, String alias) {
    String text =
        Expressions.text(
            slot.column().comparable(slot.name().of(alias)),
            slot.column().type(),
            shape.settings().dialect());
    return Expressions.cast(text, SqlType.TEXT);
  }
}
