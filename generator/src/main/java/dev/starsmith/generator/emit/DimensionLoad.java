package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Values for {@code load/apply/dimension.ftl}: the SCD types as policies of single columns. */
public final class DimensionLoad {
  private final ShapeSql shape;
  private final TableSql target;
  private final boolean isFromTimeline;
  private final String rows;

  /** A type 3 column, and what finds the last state {@code t} in which it had another value. */
  public record Earlier(SqlName alias, String differs) {}

  /** A type 0 column, as {@code FixedViolation} records it. */
  public record Fixed(String name, String stored, String offered, String differs) {}

  DimensionLoad(ShapeSql shape, boolean isFromTimeline, String rows) {
    this.rows = rows;
    this.shape = shape;
    this.target = shape.target();
    this.isFromTimeline = isFromTimeline;
  }

  /** From a timeline, what is kept comes from the first state {@code f}, the rest from the last. */
  private String incoming(Slot slot) {
    return slot.name().of(slot.scd() == Scd.FIXED || slot.scd().opensVersion() ? "f" : "n");
  }

  /** With dated history a fixed column follows the earliest row, which can arrive late. */
  private boolean isOverwritten(Slot slot) {
    return slot.scd() == Scd.FIXED ? shape.reads().effective() != null : !slot.scd().opensVersion();
  }

  private List<Slot> versioned() {
    return shape.slotsWhere(slot -> slot.scd().opensVersion());
  }

  private List<SqlName> companions() {
    return shape.slots().stream()
        .map(Slot::companion)
        .filter(Objects::nonNull)
        .map(ColumnDef::name)
        .toList();
  }

  /** What a member should now hold. */
  public Projection member() {
    Projection member = new Projection().copy(target.key(), "f");
    for (Slot slot : shape.slots()) {
      String incoming = incoming(slot);
      member.add(
          slot.name(), isOverwritten(slot) ? SlotSql.replacing(slot, incoming, "o") : incoming);
      ColumnDef companion = slot.companion();
      if (companion != null) {
        member.add(companion.name(), companionValue(slot, companion));
      }
    }
    return member;
  }

  private String companionValue(Slot slot, ColumnDef companion) {
    if (slot.scd() == Scd.VERSION_AND_CURRENT) {
      return slot.name().of("n");
    }
    String earlier = earlierAlias(slot).toString();
    return "CASE WHEN %s._Step IS NULL THEN %s ELSE %s END"
        .formatted(earlier, companion.name().of("o"), slot.name().of(earlier));
  }

  private static SqlName earlierAlias(Slot slot) {
    return SqlName.derived("earlier" + slot.name().text());
  }

  public List<Earlier> earlier() {
    return shape.slotsWhere(slot -> slot.scd() == Scd.PREVIOUS).stream()
        .map(
            slot ->
                new Earlier(
                    earlierAlias(slot),
                    Expressions.differs(
                        List.of(SlotSql.same(slot, slot.name().of("t"), slot.name().of("n"))))))
        .toList();
  }

  /** Whether a known member can change in place. */
  public boolean overwrites() {
    return !target.isVersioned() || !overwritten().isEmpty();
  }

  private List<SqlName> overwritten() {
    List<SqlName> names = Slot.names(shape.slotsWhere(this::isOverwritten));
    names.addAll(companions());
    return names;
  }

  public String needsOverwrite() {
    List<String> same = new ArrayList<>();
    if (!target.isVersioned()) {
      same.add(target.deleted("o") + " = 0");
    }
    same.addAll(shape.sameAsStored(shape.slotsWhere(this::isOverwritten), this::incoming));
    for (Slot slot : shape.slots()) {
      ColumnDef companion = slot.companion();
      if (companion != null) {
        same.add(SlotSql.same(slot, companionValue(slot, companion), companion.name().of("o")));
      }
    }
    return Expressions.differs(same);
  }

  /**
   * Some slots and every companion, as a row {@code n} gives them to a member that is new or known.
   */
  private Projection written(List<Slot> slots, boolean isKnown) {
    if (isFromTimeline) {
      return shape.written(new Projection().copy(Slot.names(slots), "n")).copy(companions(), "n");
    }
    Projection written = shape.written(shape.resolved(slots));
    for (Slot slot : shape.slots()) {
      ColumnDef companion = slot.companion();
      String now = slot.name().of("n");
      if (companion != null && slot.scd() == Scd.VERSION_AND_CURRENT) {
        written.add(companion.name(), now);
      } else if (companion != null && isKnown) {
        String before = slot.name().of("o");
        written.add(
            companion.name(),
            "CASE WHEN %s\n     THEN %s ELSE %s END"
                .formatted(SlotSql.same(slot, now, before), companion.name().of("o"), before));
      }
    }
    return written;
  }

  private Projection all() {
    return written(shape.slots(), false);
  }

  /** An inferred member takes its key too, which was spelled as the first fact had it. */
  public Projection fill() {
    return new Projection()
        .copy(target.key(), "n")
        .addAll(all())
        .add(target.inferredFlag(), "0")
        .add(target.updatedLoadId(), "@LoadId");
  }

  public Upsert upsert() {
    Projection update = written(shape.slotsWhere(this::isOverwritten), true);
    if (!target.isVersioned()) {
      update.add(target.deletedFlag(), "0");
    }
    if (overwrites()) {
      update.add(target.updatedLoadId(), "@LoadId");
    }
    Projection insert = new Projection().copy(target.key(), "n").addAll(all());
    return new Upsert(
        shape.merges(),
        target.name(),
        isFromTimeline ? "#Changes" : rows,
        target.rowsOf("o", "n"),
        update,
        isThere() + "n._IsNew = 0 AND n._Overwrites = 1",
        insert.addAll(target.firstRow(false, "@LoadId")),
        isThere() + "n._Stored IS NULL");
  }

  /** Which known members {@code n} overwrite their rows. */
  public String isOverwriting() {
    return isThere() + "n._Overwrites = 1";
  }

  private String isThere() {
    return flagsDeletes() && !isFromTimeline ? "n._Operation = 'U' AND " : "";
  }

  /**
   * The version that follows the closed one, {@code o}. A deleted member's repeats its last values.
   */
  public Projection nextVersion() {
    Projection row = shared();
    Projection incoming = shape.resolved(versioned());
    for (int i = 0; i < versioned().size(); i++) {
      SqlName name = versioned().get(i).name();
      row.add(
          name,
          flagsDeletes()
              ? "IIF(n._Operation = 'D', %s, %s)"
                  .formatted(
                      versioned().get(i).column().comparable(name.of("o")), incoming.value(i))
              : incoming.value(i));
    }
    return shape
        .written(row)
        .add(target.validFrom(), target.validTo().of("o"))
        .addAll(target.endingAt(target.endOfTime()))
        .add(target.deletedFlag(), flagsDeletes() ? "IIF(n._Operation = 'D', 1, 0)" : "0")
        .add(target.inferredFlag(), "0")
        .addAll(target.created("@LoadId"));
  }

  /** A version {@code v}. What all versions of its member share comes from the stored row. */
  public Projection newVersion() {
    return shape
        .written(shared().copy(Slot.names(versioned()), "v"))
        .addAll(span())
        .add(target.deletedFlag(), "CASE WHEN v._Operation = 'D' THEN 1 ELSE 0 END")
        .add(target.inferredFlag(), "0")
        .addAll(target.created("@LoadId"));
  }

  /** What all versions of a member have in common, from the stored row {@code o}. */
  private Projection shared() {
    return new Projection()
        .copy(target.key(), "o")
        .copy(Stream.ofNullable(target.durableKey()).toList(), "o")
        .copy(Slot.names(shape.slotsWhere(slot -> !slot.scd().opensVersion())), "o")
        .copy(companions(), "o");
  }

  /** The part {@code v} that is cut off the end of the stored version {@code o}. */
  public Projection cutVersion() {
    return shape
        .written(shared().copy(Slot.names(versioned()), "o"))
        .add(target.validFrom(), "v._From")
        .addAll(target.ending("v._To", "v._Last"))
        .add(target.deletedFlag(), "0")
        .add(target.inferredFlag(), "0")
        .addAll(target.created("@LoadId"));
  }

  private Projection span() {
    return new Projection().add(target.validFrom(), "v._From").addAll(target.endingAt("v._To"));
  }

  /** A stored version made equal to the version {@code v} that it has become. */
  public Projection restated() {
    Projection restated = new Projection();
    versioned()
        .forEach(
            slot -> restated.add(slot.name(), SlotSql.replacing(slot, slot.name().of("v"), "o")));
    return shape.written(restated).addAll(span()).add(target.updatedLoadId(), "@LoadId");
  }

  public String needsRestating() {
    List<String> same = new ArrayList<>();
    same.add(
        "v._From = " + target.validFrom().of("o") + " AND v._To = " + target.validTo().of("o"));
    same.addAll(shape.sameAsStored(versioned(), slot -> slot.name().of("v")));
    return Expressions.differs(same);
  }

  /** The type 0 columns, compared between a landed row and the stored one. */
  public List<Fixed> fixed() {
    Dialect dialect = shape.settings().dialect();
    List<Fixed> fixed = new ArrayList<>();
    for (Slot slot : shape.slotsWhere(each -> each.scd() == Scd.FIXED)) {
      SqlType type = slot.column().type();
      String offered = isFromTimeline ? shape.landed(slot) : slot.name().of("n");
      String stored = isFromTimeline ? SlotSql.stored(slot, "o") : slot.name().of("o");
      fixed.add(
          new Fixed(
              slot.name().literal(),
              Expressions.text(slot.name().of("o"), type, dialect),
              Expressions.text(offered, type, dialect),
              Expressions.differs(List.of(SlotSql.same(slot, offered, stored)))));
    }
    return fixed;
  }

  public List<LinkSql> fixedLinks() {
    return shape.links().stream()
        .filter(link -> isFromTimeline && link.reference().scd() == Scd.FIXED)
        .toList();
  }

  public String keyText(String alias) {
    return Expressions.keyText(shape.reads().key(), alias, shape.settings().dialect());
  }

  public boolean flagsDeletes() {
    return !shape.keepsDeleted();
  }
}
