package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored column that loads fill and compare.
 *
 * @param link set if the column is a reference's surrogate key
 * @param isHashed it is compared through the row's hash
 * @param isHash it is that hash
 */
public record Slot(
    ColumnDef column, Scd scd, @Nullable LinkSql link, boolean isHashed, boolean isHash) {

  static List<SqlName> names(List<Slot> slots) {
    List<SqlName> names = new ArrayList<>(slots.size());
    for (Slot slot : slots) {
      names.add(slot.name());
    }
    return names;
  }

  public SqlName name() {
    return column.name();
  }

  /** The column that keeps the old value (type 3) or the newest one (type 6). */
  public @Nullable ColumnDef companion() {
    String prefix = scd.companionPrefix();
    return prefix == null ? null : column.sibling(prefix);
  }

  /** The stored value, in the form in which it compares with a landed one. */
  String stored(String row) {
    return link == null ? name().of(row) : link.traced(row);
  }

  String same(String left, String right) {
    return link != null || isHash
        ? left + " = " + right
        : Expressions.same(left, right, column.type());
  }

  /** The value to write in place: a reference keeps its version while its member is the same. */
  String replacing(String incoming, String row) {
    return link != null && link.isTraced()
        ? "CASE WHEN %s = %s THEN %s ELSE %s END"
            .formatted(incoming, link.traced(row), name().of(row), incoming)
        : incoming;
  }
}
