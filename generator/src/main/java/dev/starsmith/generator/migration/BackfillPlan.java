package dev.starsmith.generator.migration;

import dev.starsmith.generator.emit.Backfill;
import dev.starsmith.generator.emit.Fill;
import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.ShapeSql;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Link;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides what a table's backfill must do, from the two plans of its load. */
final class BackfillPlan {
  private final Lineage lineage;
  private final ShapeSql old;
  private final ShapeSql shape;
  private final boolean hasLeft;
  private final Map<SqlName, SqlName> origins;
  private final List<Fill> fills = new ArrayList<>();

  BackfillPlan(
      Lineage lineage,
      ShapeSql old,
      ShapeSql shape,
      boolean hasLeft,
      Predicate<Member> isRestated) {
    this.lineage = lineage;
    this.old = old;
    this.shape = shape;
    this.hasLeft = hasLeft;
    this.origins = lineage.storedNames();
    if (!shape.target().isPeriodic()) {
      shape
          .slotsWhere(slot -> !slot.isHash())
          .forEach(s -> fill(s, isRestated).ifPresent(fills::add));
    }
  }

  Backfill.Work work() {
    return new Backfill.Work(
        fills,
        shape.slotsWhere(this::needsCurrent),
        lineage.after().lags().stream().filter(this::isStale).toList(),
        shape.links().stream().filter(LinkSql::isTimed).filter(this::mayPointWrongly).toList(),
        carried(),
        rehashes());
  }

  private Optional<Fill> fill(Slot slot, Predicate<Member> isRestated) {
    Member member = lineage.storedIn(slot.name()).orElse(null);
    if (member != null && isRestated.test(member)) {
      return Optional.of(new Fill.Restated(slot));
    }
    if (isReturning(slot) || mayDangle(slot) || losesWaitingRows(slot)) {
      return Optional.of(
          new Fill.Returned(slot, !isReturning(slot) && origins.containsKey(slot.name())));
    }
    if (!origins.containsKey(slot.name())) {
      return Optional.of(new Fill.New(slot));
    }
    return deployed(slot)
        .map(was -> was.column().type())
        .filter(type -> Fill.Refined.gainsPrecision(type, slot.column().type()))
        .map(type -> new Fill.Refined(slot, type));
  }

  private Optional<Slot> deployed(Slot slot) {
    return old.slotsWhere(was -> was.name().equals(origins.get(slot.name()))).stream().findFirst();
  }

  private boolean isReturning(Slot slot) {
    return lineage.storedIn(slot.name()).flatMap(lineage::returning).isPresent();
  }

  /** Whether the rows that waited for a member are no longer remembered. */
  private boolean losesWaitingRows(Slot slot) {
    Link link = slot.link();
    return link != null
        && deployed(slot).map(Slot::link).filter(Link::waits).isPresent()
        && (hasLeft || !link.waits());
  }

  /** Whether a reference was away while a merge or a rebuild could remove what it points at. */
  boolean mayDangle(Slot slot) {
    Link link = slot.link();
    return link != null
        && link.dimension().table().source() != null
        && (hasLeft || isReturning(slot));
  }

  private Optional<Fill> fillOf(SqlName column) {
    return fills.stream().filter(fill -> fill.slot().name().matches(column.text())).findFirst();
  }

  private boolean isWritten(@Nullable Located column) {
    return column != null && fillOf(new SqlName(column.text())).isPresent();
  }

  private boolean needsCurrent(Slot slot) {
    return slot.scd() == Scd.VERSION_AND_CURRENT
        && fillOf(slot.name())
            .map(fill -> !(fill instanceof Fill.New))
            .orElseGet(() -> !origins.containsKey(Objects.requireNonNull(slot.companion()).name()));
  }

  private boolean isStale(Lag lag) {
    return isWritten(lag.from())
        || isWritten(lag.to())
        || lineage
            .deployedLag(lag)
            .filter(was -> lineage.isSame(was.from(), lag.from()))
            .filter(was -> lineage.isSame(was.to(), lag.to()))
            .isEmpty();
  }

  private boolean mayPointWrongly(LinkSql link) {
    Located asOf = link.reference().asOf();
    return hasLeft
        || lineage.storedIn(link.column()).flatMap(lineage::returning).isPresent()
        || lineage
            .origin(link.reference())
            .filter(
                was ->
                    !Objects.equals(old.source().timeZone(), shape.source().timeZone())
                        || !lineage.isSame(was.asOf(), asOf)
                        || isWritten(asOf))
            .isPresent();
  }

  /** The kept columns on which all versions must agree, and which those opened since lack. */
  private List<ColumnDef> carried() {
    Table table = lineage.after();
    List<ColumnDef> carried = new ArrayList<>();
    if (table.kind().isFact() || !table.isVersioned()) {
      return carried;
    }
    for (Slot slot : shape.slotsWhere(each -> !each.scd().opensVersion())) {
      ColumnDef previous = slot.companion();
      if (isReturning(slot)) {
        carried.add(slot.column());
      }
      if (previous != null
          && !origins.containsKey(previous.name())
          && lineage.memory().hasStored(previous.name())) {
        carried.add(previous);
      }
    }
    return carried;
  }

  /** A hash is made of its columns' values as text, so of their order and their types. */
  private boolean rehashes() {
    if (shape.slots().stream().noneMatch(Slot::isHash)) {
      return false;
    }
    record Input(@Nullable SqlName column, SqlType type) {}
    List<Slot> hashed = shape.slotsWhere(Slot::isHashed);
    List<Input> is =
        hashed.stream().map(s -> new Input(origins.get(s.name()), s.column().type())).toList();
    List<Input> was =
        old.slotsWhere(Slot::isHashed).stream()
            .map(s -> new Input(s.name(), s.column().type()))
            .toList();
    return hasLeft
        || old.slots().stream().noneMatch(Slot::isHash)
        || !is.equals(was)
        || old.settings().dialect().getClass() != shape.settings().dialect().getClass()
        || hashed.stream().anyMatch(slot -> fillOf(slot.name()).isPresent());
  }
}
