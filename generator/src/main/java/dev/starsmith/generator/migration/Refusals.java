package dev.starsmith.generator.migration;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Period;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.LayoutChanges;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.Widening;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the changes to one table that could lose or misread its data. */
final class Refusals {
  private static final String NEW_TABLE =
      "Give the new shape a new table with `table`; the old one is kept.";
  private static final String NEW_REFERENCE =
      "Add a reference under another name, which is backfilled; the old column is kept.";
  private static final String NEW_COLUMN =
      "Add a column under another name, which is backfilled; the old one is kept.";

  private final Lineage lineage;
  private final Dialect dialect;
  private final Table before;
  private final Table after;
  private final List<Step> steps = new ArrayList<>();

  private Refusals(Lineage lineage, Dialect dialect) {
    this.dialect = dialect;
    this.lineage = lineage;
    this.before = lineage.before();
    this.after = lineage.after();
  }

  static List<Step> of(Lineage lineage, Dialect dialect) {
    Refusals refusals = new Refusals(lineage, dialect);
    refusals.checkTable();
    refusals.checkSource();
    for (Member member : lineage.members()) {
      refusals.checkRename(member);
      lineage.origin(member).ifPresent(was -> refusals.check(was, member));
    }
    refusals.checkLeaving();
    return refusals.steps;
  }

  /** What forbids a member to take up a kept column: whatever would have, had it never left. */
  static List<Step> ofReturn(Lineage lineage, Member kept, Member member, Dialect dialect) {
    Refusals refusals = new Refusals(lineage, dialect);
    refusals.check(kept, member);
    return refusals.steps;
  }

  private void check(Member was, Member is) {
    if (was instanceof Member.OfColumn old && is instanceof Member.OfColumn column) {
      checkColumn(old.column(), column.column());
    } else if (was instanceof Member.OfReference old
        && is instanceof Member.OfReference reference) {
      checkReference(old, reference);
    }
  }

  private void refuse(boolean isMade, String change, String wayForward) {
    if (isMade) {
      steps.add(new Step(after.id(), change, Step.Rating.REFUSED, wayForward));
    }
  }

  private void checkTable() {
    refuse(
        !before.object().matches(after.object()),
        "the table moves to the schema " + after.object().schema().text(),
        "Keep it where it is, with `table: " + before.object().plain() + "`.");
    Set<Kind> inPlace = EnumSet.of(Kind.TRANSACTION, Kind.ACCUMULATING_SNAPSHOT);
    refuse(
        before.kind() != after.kind() && !inPlace.containsAll(List.of(before.kind(), after.kind())),
        "the kind changes from " + Keywords.of(before.kind()) + " to " + Keywords.of(after.kind()),
        NEW_TABLE);
    LayoutChanges.refused(before, after).forEach(change -> refuse(true, change, NEW_TABLE));
    Period was = before.period();
    Period is = after.period();
    refuse(was != null && is != null && was.unit() != is.unit(), "the period changes", NEW_TABLE);
    boolean isSameKey =
        before.key().size() == after.key().size()
            && IntStream.range(0, after.key().size())
                .allMatch(i -> lineage.isSame(before.key().get(i), after.key().get(i)));
    refuse(
        !isSameKey,
        "the "
            + (after.kind().isFact() ? "grain" : "key")
            + " changes from "
            + keyOf(before)
            + " to "
            + keyOf(after),
        "If a column was only renamed, say so with `renamed_from`. Otherwise: " + NEW_TABLE);
    refuse(
        before.unknownKey() != after.unknownKey(),
        "`unknown_key` changes",
        "Keep it: stored rows point at it.");
    refuse(
        before.isAdopted() != after.isAdopted(),
        "`adopt` changes",
        "Keep it as it was: it says how the table came to be.");
    refuse(
        before.isAggregated() != after.isAggregated(),
        "rows start or stop being aggregated",
        NEW_TABLE);
  }

  private static String keyOf(Table table) {
    return table.keyColumns().stream()
        .map(Column::name)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private void checkSource() {
    Source was = before.source();
    Source is = after.source();
    if (was == null || is == null) {
      return;
    }
    refuse(
        before.isEffectiveDated() != after.isEffectiveDated(),
        "`effective` is added or removed, and stored history was dated the other way",
        NEW_TABLE);
    refuse(
        before.isEffectiveDated()
            && after.isEffectiveDated()
            && !Objects.equals(was.timeZone(), is.timeZone()),
        "`time_zone` changes, so logged rows would come again under other times",
        NEW_TABLE);
    boolean isSameKey =
        was.key().size() == is.key().size()
            && IntStream.range(0, is.key().size())
                .allMatch(i -> isSame(was.key().get(i), is.key().get(i)));
    refuse(
        before.keepsSourceRows() && (after.keepsSourceRows() ? !isSameKey : after.isAggregated()),
        "`source.key` changes its columns or types, and source rows are remembered by it",
        "Keep it, and state its types as `key: {Name: type}`. Otherwise: " + NEW_TABLE);
  }

  private boolean isSame(Source.KeyColumn was, Source.KeyColumn is) {
    SqlType from = before.typeOf(was);
    SqlType to = after.typeOf(is);
    return was.name().matches(is.name().text())
        && Widening.isSafe(from, to)
        && Widening.keepsKeys(from, to);
  }

  private void checkRename(Member member) {
    Map<String, Member> deployed = lineage.memory().members();
    String what = "the " + member.kind() + " " + member.name();
    String old = member.renamedId();
    if (old != null && !old.equals(member.id())) {
      Memory.Alias done = lineage.memory().alias(old);
      boolean hasBoth =
          deployed.containsKey(old)
              && deployed.containsKey(member.id())
              && (done == null || !done.id().equals(member.id()));
      boolean hasNone = lineage.past(member).isEmpty();
      refuse(
          hasNone && deployed.containsKey(old),
          "two " + member.kind() + "s are renamed from " + member.renamedFrom(),
          "Remove `renamed_from` from one.");
      refuse(
          hasBoth || (hasNone && !deployed.containsKey(old)),
          "%s is renamed from %s, and the deployed table has %s"
              .formatted(what, member.renamedFrom(), hasBoth ? "both" : "neither"),
          "Correct `renamed_from`, or remove it if the rename is done. Swap names in two migrations.");
    }
    Member successor = lineage.formerly(member, member.id());
    if (successor != null && !lineage.isTaken(successor)) {
      refuse(
          lineage.origin(member).filter(was -> !was.reads().equals(member.reads())).isPresent(),
          what + " was renamed to " + successor.name() + ", and another has taken its name since",
          "Give that other one a new name first, in a migration of its own.");
    }
  }

  private void checkColumn(Column old, Column column) {
    String name = "the column " + column.name();
    boolean isKey = after.isKey(column);
    boolean isWider =
        Widening.isSafe(old.type(), column.type())
            && (!isKey || Widening.keepsKeys(old.type(), column.type()));
    refuse(
        !isWider,
        name
            + " changes from "
            + old.type()
            + " to "
            + column.type()
            + ", which is narrower or reads stored values differently",
        "Keep a type at least as wide. Otherwise: " + (isKey ? NEW_TABLE : NEW_COLUMN));
    Source source = after.source();
    boolean identifies =
        isKey
            || (source != null
                && source.key().stream()
                    .anyMatch(
                        part ->
                            after.columnReading(part.name()).filter(column::equals).isPresent()));
    refuse(
        !String.valueOf(old.collation()).equalsIgnoreCase(String.valueOf(column.collation()))
            && !(identifies && Widening.isStricter(old.collation(), column.collation())),
        name + " changes its collation",
        isKey
            ? "A key may only get a stricter one, which keeps more values apart. Otherwise: "
                + NEW_TABLE
            : NEW_COLUMN);
    refuse(
        !dialect.altersCollations() && Widening.isStricter(old.collation(), column.collation()),
        "Babelfish cannot alter the collation of " + column.name(),
        NEW_TABLE);
    refuse(
        old.opaque() != column.opaque(),
        name + " changes to a type that stores its values differently",
        NEW_COLUMN);
    refuse(old.aggregate() != column.aggregate(), name + " changes its aggregate", NEW_COLUMN);
    checkScd(name, isKey ? column.scd() : old.scd(), column.scd());
  }

  private void checkScd(String name, Scd was, Scd is) {
    refuse(
        was.opensVersion() && !is.opensVersion() && !after.kind().isFact(),
        name
            + " changes from type "
            + was.number()
            + " to type "
            + is.number()
            + ", which would overwrite its history",
        "Write `scd: 6` to get the current value on every version. Otherwise: " + NEW_COLUMN);
  }

  private void checkReference(Member.OfReference was, Member.OfReference is) {
    String name = "the reference " + is.name();
    refuse(
        !was.dimension().matches(is.dimension()),
        name + " points into another table, where its stored keys mean other rows",
        NEW_REFERENCE);
    refuse(
        was.reference().isNullable() != is.reference().isNullable(),
        name + " changes `nullable`",
        NEW_REFERENCE);
    checkScd(name, was.reference().scd(), is.reference().scd());
  }

  private void checkLeaving() {
    Collection<SqlName> staying = lineage.storedNames().values();
    List<String> tracked =
        Stream.concat(
                before.valueColumns().stream()
                    .filter(column -> column.scd().opensVersion())
                    .map(Column::name),
                before.references().stream()
                    .filter(each -> each.scd().opensVersion())
                    .map(Reference::column))
            .filter(name -> !staying.contains(new SqlName(name)))
            .toList();
    refuse(
        !tracked.isEmpty()
            && !after.kind().isFact()
            && (!after.isVersioned() || after.isEffectiveDated()),
        "the type 2 column "
            + String.join(", ", tracked)
            + " leaves, and the versions that it tells apart would be "
            + (after.isVersioned() ? "merged" : "misread"),
        "Keep the column in the model. Otherwise: " + NEW_TABLE);
    refuse(
        tracked.isEmpty() && before.isVersioned() && !after.isVersioned() && steps.isEmpty(),
        "the table stops keeping versions",
        NEW_TABLE);
  }
}
