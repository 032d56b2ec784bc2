package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.plan.Link;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import org.jspecify.annotations.Nullable;

/** How a stored column is read, compared and overwritten. */
final class SlotSql {
  private SlotSql() {}

  static @Nullable LinkSql link(Slot slot) {
    Link link = slot.link();
    return link == null ? null : new LinkSql(link);
  }

  /** The stored value, in the form in which it compares with a landed one. */
  static String stored(Slot slot, String row) {
    LinkSql link = link(slot);
    return link == null ? slot.column().comparable(slot.name().of(row)) : link.traced(row);
  }

  static String same(Slot slot, String left, String right) {
    LinkSql link = link(slot);
    if (link != null) {
      return link.same(left, right);
    }
    ColumnDef column = slot.column();
    return slot.isHash()
        ? left + " = " + right
        : Expressions.same(column.comparable(left), column.comparable(right), column.type());
  }

  /** The same test in the engine's fastest form, for a comparison of whole tables. */
  static String same(Slot slot, String left, String right, Dialect dialect) {
    boolean isText =
        slot.link() == null && slot.column().opaque() == null && slot.column().type().isText();
    String identical = isText ? dialect.identical(left, right) : null;
    return identical == null
        ? same(slot, left, right)
        : Expressions.orBothNull(identical, left, right);
  }

  /** The value to write in place: a reference keeps its version while its member is the same. */
  static String replacing(Slot slot, String incoming, String row) {
    LinkSql link = link(slot);
    return link != null && link.isTraced()
        ? "CASE WHEN %s = %s THEN %s ELSE %s END"
            .formatted(incoming, link.traced(row), slot.name().of(row), incoming)
        : incoming;
  }
}
