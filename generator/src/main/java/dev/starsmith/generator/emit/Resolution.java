package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Values for {@code load/resolve.ftl}: a landed row {@code n} with its surrogate keys, and what it
 * does to its stored row {@code o}. The key of a member that is missing is NULL.
 */
public final class Resolution {
  private final ShapeSql shape;
  private final TableSql target;

  Resolution(ShapeSql shape) {
    this.shape = shape;
    this.target = shape.target();
  }

  List<String> declarations() {
    List<String> columns = new ArrayList<>();
    shape
        .links()
        .forEach(link -> columns.add(link.column() + " " + link.columnDef().type() + " NULL"));
    if (target.hasSurrogate()) {
      columns.add("_Stored " + target.table().keyType() + " NULL");
    }
    flagNames().forEach(flag -> columns.add(flag + " bit NULL"));
    return columns;
  }

  private List<String> flagNames() {
    return flags(false).keySet().stream().toList();
  }

  /** The columns that resolving adds to a row. */
  public Projection added() {
    Projection added = new Projection();
    for (LinkSql link : shape.links()) {
      boolean opens = link.reference().scd().opensVersion() && target.isVersioned();
      added.add(link.column(), opens ? link.lookedUp("n") : link.keptOrLookedUp("n", "o"));
    }
    if (target.hasSurrogate()) {
      added.add("_Stored", target.surrogate().of("o"));
    }
    flagNames().forEach(flag -> added.add(flag, "c." + flag));
    return added;
  }

  /**
   * The select list of {@code c}.
   *
   * @param byHash whether the stored hash stands for the columns that it covers
   */
  public String compared(boolean byHash) {
    Projection compared = new Projection();
    flags(byHash).forEach(compared::add);
    return compared.selects();
  }

  private Map<String, String> flags(boolean byHash) {
    Map<String, String> flags = new LinkedHashMap<>();
    if (target.isFact()) {
      flags.put(
          "_IsNew", "CASE WHEN " + target.key().get(0).of("o") + " IS NULL THEN 1 ELSE 0 END");
      flags.put(named("_Differs"), Expressions.differs(same(slot -> true, byHash)));
      return flags;
    }
    flags.put(
        "_IsNew",
        "CASE WHEN "
            + target.surrogate().of("o")
            + " IS NULL OR "
            + target.inferred("o")
            + " = 1 THEN 1 ELSE 0 END");
    String wasThere = target.deleted("o") + " = 0";
    List<String> overwritten =
        same(slot -> slot.scd() != Scd.FIXED && !slot.scd().opensVersion(), byHash);
    for (Slot slot : shape.slotsWhere(each -> each.scd() == Scd.VERSION_AND_CURRENT)) {
      overwritten.add(
          SlotSql.same(
              slot, slot.name().of("n"), Objects.requireNonNull(slot.companion()).name().of("o")));
    }
    List<String> versioned = same(slot -> slot.scd().opensVersion(), byHash);
    (target.isVersioned() ? versioned : overwritten).add(0, wasThere);
    List<String> fixed = same(slot -> slot.scd() == Scd.FIXED, byHash);
    if (!overwritten.isEmpty()) {
      flags.put("_Overwrites", Expressions.differs(overwritten));
    }
    if (!versioned.isEmpty()) {
      flags.put("_Opens", Expressions.differs(versioned));
    }
    if (!fixed.isEmpty()) {
      flags.put(named("_Offers"), Expressions.differs(fixed));
    }
    return flags;
  }

  private List<String> same(Predicate<Slot> which, boolean byHash) {
    List<String> same = new ArrayList<>();
    for (Slot slot : shape.slotsWhere(which)) {
      LinkSql link = SlotSql.link(slot);
      if (link != null) {
        same.add(link.isSameMember("n", "o"));
        Waiting waiting = shape.waiting();
        if (waiting != null && link.waits() && target.isVersioned() && !link.isSharedByVersions()) {
          same.add(waiting.isStillAwaited(link));
        }
      } else if (slot.isHash()) {
        String stored =
            shape.table().isAdopted()
                ? "COALESCE(" + slot.name().of("o") + ", " + shape.hash("o") + ")"
                : slot.name().of("o");
        if (byHash) {
          same.add(stored + " = " + shape.hash("n"));
        }
      } else if (!byHash || !slot.isHashed()) {
        same.add(
            SlotSql.same(
                slot, slot.name().of("n"), slot.name().of("o"), shape.settings().dialect()));
      }
    }
    return same;
  }

  /** Whether the row {@code n} changes anything. */
  public String changes() {
    return flagNames().stream()
        .map(flag -> "c." + flag + " = 1")
        .collect(Collectors.joining(" OR "));
  }

  /** Whether the join found a stored row, and no source row for it. */
  public String isGone() {
    SqlName first = target.key().get(0);
    return first.of("n") + " IS NULL AND " + first.of("o") + " IS NOT NULL";
  }

  /** The landed columns of the joined rows. */
  public Projection joined(Landing landing, boolean findsDeletes) {
    Projection row = new Projection();
    List<String> key = target.key().stream().map(SqlName::toString).toList();
    for (String name : landing.columnNames()) {
      if (findsDeletes && key.contains(name)) {
        row.add(name, "COALESCE(n." + name + ", o." + name + ")");
      } else if (findsDeletes && name.equals("_Operation")) {
        row.add(name, "IIF(" + isGone() + ", 'D', 'U')");
      } else {
        row.add(name, "n." + name);
      }
    }
    return row.addAll(added());
  }

  /** The stored rows that a full read is joined with. */
  public List<String> joinable() {
    List<String> conditions = new ArrayList<>();
    String current = target.isCurrent("o");
    if (current != null) {
      conditions.add(current);
    }
    if (target.hasUnknownMember()) {
      conditions.add(target.isNotUnknown("o"));
    }
    if (shape.table().isAdopted()) {
      conditions.add(target.key().get(0).of("o") + " IS NOT NULL");
    }
    return conditions;
  }

  /** That a stored row which the source lacks is still to be deleted. Empty if every one is. */
  public String isStillThere() {
    return target.hasMemberFlags()
        ? target.deleted("o") + " = 0 AND " + target.inferred("o") + " = 0"
        : "";
  }

  /** A work column whose name the model may also use. */
  public String named(String wanted) {
    return WorkColumns.free(wanted, shape.table());
  }

  public boolean has(String flag) {
    return flagNames().contains(flag);
  }

  /** What is carried over from a row that is resolved after it has landed. */
  public Projection carried() {
    return new Projection()
        .copy(target.key(), "n")
        .copy(Field.names(shape.reads().contents()), "n");
  }
}
