package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Settings;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values for {@code operations/checks.ftl}: what must hold of one table's rows, which are {@code
 * o}. Of a table that began elsewhere, only what its shape check established is asked.
 *
 * @param shape null for a calendar or an external dimension
 */
public record Audit(TableSql target, @Nullable ShapeSql shape, Settings settings) {

  /** One for each table of the model. */
  public static List<Audit> of(Warehouse warehouse) {
    List<Audit> audits = new ArrayList<>();
    for (Install install : warehouse.installs()) {
      if (!install.table().isAuxiliary()) {
        TableSql target = install.target();
        ShapeSql shape = warehouse.load(target.table().name()).map(TableLoad::shape).orElse(null);
        audits.add(new Audit(target, shape, warehouse.settings()));
      }
    }
    return audits;
  }

  public ObjectName procedure() {
    return settings.serving("Audit", target.table());
  }

  /** Whether Starsmith wrote every row. */
  public boolean isOwn() {
    return !target.table().isAdopted() && !target.isExternal();
  }

  /** The row's business key or grain, as text. */
  public String sample() {
    List<String> parts = new ArrayList<>();
    for (SqlName part : target.key()) {
      parts.add(Expressions.text(part.of("o"), target.typeOf(part), settings.dialect()));
    }
    return String.join(" + N' | ' + ", parts);
  }

  /** The columns that no two live rows share. */
  public String identity() {
    return target.keyOf("o") + (target.isPeriodic() ? ", " + target.periodKey().of("o") : "");
  }

  /** The rows that a key can find. */
  public List<String> keyed() {
    List<String> conditions = new ArrayList<>();
    if (target.hasUnknownMember()) {
      conditions.add(target.isNotUnknown("o"));
    }
    if (target.isExternal()) {
      target.key().forEach(part -> conditions.add(part.of("o") + " IS NOT NULL"));
    }
    return conditions;
  }

  /** The rows of which each key has at most one. */
  public List<String> live() {
    List<String> conditions = keyed();
    if (target.isVersioned()) {
      conditions.add(String.valueOf(target.isCurrent("o")));
    }
    return conditions;
  }

  /** Whether a member must have a current row, and its versions must leave no gap. */
  public boolean tiles() {
    return target.isVersioned() && !target.isFact() && !target.isExternal();
  }

  public boolean hasSpans() {
    return target.isVersioned() && target.isFact() && isOwn();
  }

  /** 1 if an overwritten column differs from that of the current version {@code c}. */
  public @Nullable String disagrees() {
    if (shape == null || !tiles() || !isOwn()) {
      return null;
    }
    List<String> same = new ArrayList<>();
    for (Slot slot : shape.slots()) {
      LinkSql link = SlotSql.link(slot);
      // Two keys of a versioned dimension can differ and still name one member.
      if (link != null && link.dimension().isVersioned()) {
        continue;
      }
      if (slot.scd() == Scd.OVERWRITE || slot.scd() == Scd.PREVIOUS) {
        same.add(SlotSql.same(slot, slot.name().of("o"), slot.name().of("c")));
      }
      ColumnDef companion = slot.companion();
      if (companion != null && link == null) {
        SqlName truth = slot.scd() == Scd.PREVIOUS ? companion.name() : slot.name();
        same.add(SlotSql.same(slot, companion.name().of("o"), truth.of("c")));
      }
    }
    return same.isEmpty() ? null : Expressions.differs(same);
  }

  public @Nullable String hash() {
    return shape == null ? null : shape.hash("o");
  }

  /** The rows that must have a hash. */
  public List<String> hashed() {
    List<String> conditions = keyed();
    if (target.hasMemberFlags()) {
      conditions.add(target.inferred("o") + " = 0");
    }
    if (!isOwn()) {
      conditions.add(target.rowHash().of("o") + " IS NOT NULL");
    }
    return conditions;
  }

  public List<LinkSql> links() {
    return shape == null ? List.of() : shape.links();
  }

  /** The rows whose references a load resolved. */
  public List<String> resolved() {
    return isOwn() ? List.of() : List.of(target.createdLoadId().of("o") + " IS NOT NULL");
  }

  /** The references that loads keep on the version of their row's time. */
  public List<LinkSql> timedLinks() {
    return links().stream().filter(this::followsItsTime).toList();
  }

  private boolean followsItsTime(LinkSql link) {
    ColumnDef time = link.asOf();
    if (time == null || !link.isTimed() || link.dimension().isExternal()) {
      return false;
    }
    // In a dimension, a key and a time of different types are not written together.
    Table table = target.table();
    Scd scd = link.reference().scd();
    return target.isFact()
        || (scd != Scd.FIXED && scd == table.column(time.name().text()).orElseThrow().scd());
  }
}
