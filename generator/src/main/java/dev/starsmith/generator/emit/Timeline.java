package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.Bookkeeping;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;

/**
 * Values for {@code load/apply/timeline.ftl}: each key's states in order, with references resolved.
 */
public final class Timeline {
  private final ShapeSql shape;

  Timeline(ShapeSql shape) {
    this.shape = shape;
  }

  /** Dated history is rebuilt whole; any other follows on from the stored row. */
  public boolean startsFromStored() {
    return !shape.apply().restates();
  }

  /** Whether states come from a feed that can bring some from before a backfill. */
  public boolean isFed() {
    return shape.appliesInOrder();
  }

  /**
   * Whether a key's last landed state may have committed after a backfill read it, whatever its
   * stamp says: a temporal stamp precedes the commit, and another server has another clock.
   */
  public boolean trustsLastState() {
    return repeats() || shape.source().isRemote();
  }

  /** A temporal source is read again over the lookback, so it repeats states. */
  public boolean repeats() {
    return isFed() && shape.feed().repeatsStates();
  }

  public Projection landed() {
    Projection row = new Projection().copy(shape.target().key(), "n");
    for (Slot slot : shape.slots()) {
      LinkSql link = SlotSql.link(slot);
      row.add(
          slot.name(),
          slot.isHash() ? noHash() : link == null ? slot.name().of("n") : link.lookedUp("n"));
    }
    row.copy(businessKeys(), "n");
    String time = isFed() ? "COALESCE(n._Time, @At)" : "@At";
    if (shape.reads().effective() != null) {
      time = shape.reads().effective().of("n");
    }
    return row.add("_Operation", isFed() ? "n._Operation" : "'U'")
        .add("_Sequence", isFed() ? "n._Sequence" : "0")
        .add("_Time", time)
        .add("_IsStored", "0");
  }

  public Projection stored() {
    TableSql target = shape.target();
    Projection row = new Projection().copy(target.key(), "o");
    shape
        .slots()
        .forEach(
            slot -> row.add(slot.name(), slot.isHash() ? noHash() : SlotSql.stored(slot, "o")));
    businessKeys().forEach(name -> row.add(name, "NULL"));
    String operation =
        target.hasMemberFlags()
            ? "CASE WHEN " + target.deleted("o") + " = 1 THEN 'D' ELSE 'U' END"
            : "'U'";
    return row.add("_Operation", operation)
        .add("_Sequence", "-1")
        .add("_Time", target.validFrom().of("o"))
        .add("_IsStored", "1");
  }

  /** What a missing member is added by. */
  private List<SqlName> businessKeys() {
    return shape.links().stream()
        .filter(link -> link.showsMissing() && link.infers())
        .flatMap(link -> Field.names(link.fields()).stream())
        .toList();
  }

  private static String noHash() {
    return Expressions.cast("NULL", Bookkeeping.HASH);
  }

  private List<Slot> versioned() {
    return shape.slotsWhere(slot -> slot.scd().opensVersion());
  }

  /** 1 if state {@code n} differs from the one before it, {@code p}, in what makes a version. */
  public String differs() {
    return Expressions.differs(
        versioned().stream()
            .filter(slot -> !slot.isHashed())
            .map(slot -> SlotSql.same(slot, slot.name().of("n"), slot.name().of("p")))
            .toList());
  }

  /** A version's own columns. A deleted member's version repeats its last values. */
  public Projection version() {
    boolean repeatsLast = shape.target().hasMemberFlags() && !shape.keepsDeleted();
    Projection version = new Projection().copy(shape.target().key(), "n");
    for (Slot slot : versioned()) {
      String value = slot.name().of("n");
      version.add(
          slot.name(),
          repeatsLast
              ? "CASE WHEN n._Operation = 'D' THEN "
                  + slot.name().of("p")
                  + " ELSE "
                  + value
                  + " END"
              : value);
    }
    return version;
  }
}
