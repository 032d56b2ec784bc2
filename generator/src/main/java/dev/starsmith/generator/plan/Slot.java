package dev.starsmith.generator.plan;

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
    ColumnDef column, Scd scd, @Nullable Link link, boolean isHashed, boolean isHash) {

  public static List<SqlName> names(List<Slot> slots) {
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
}
