package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The members that {@code --restate} names. */
final class Restatements {
  private static final String EFFECTIVE = "effective";

  private final Set<String> ids = new HashSet<>();
  private final List<Entry> entries = new ArrayList<>();
  private final List<Step> refusals = new ArrayList<>();

  Restatements(List<String> names, List<Lineage> lineages) {
    List<Table> redated =
        lineages.stream().filter(Restatements::isRedated).map(Lineage::after).toList();
    redated.forEach(table -> redate(table, names));
    for (String name : names) {
      boolean isFound = redated.stream().anyMatch(table -> isNamed(name, table, EFFECTIVE));
      for (Lineage lineage : lineages) {
        for (Member member : lineage.members()) {
          if (isNamed(name, lineage.after(), member.name())) {
            isFound = true;
            add(lineage, member);
          }
        }
      }
      if (!isFound) {
        refuse(name, "names no column or reference of a deployed table", "Write Table.Column.");
      }
    }
  }

  private static boolean isNamed(String name, Table table, String member) {
    return name.equalsIgnoreCase(table.name() + "." + member)
        || name.equalsIgnoreCase(table.id() + "." + member);
  }

  private static boolean isRedated(Lineage lineage) {
    Source was = lineage.before().source();
    Source is = lineage.after().source();
    return was != null
        && is != null
        && was.effective() != null
        && is.effective() != null
        && !was.effective().equals(is.effective());
  }

  /** Only the user knows whether another {@code effective} gives the same times. */
  private void redate(Table table, List<String> names) {
    if (names.stream().anyMatch(name -> isNamed(name, table, EFFECTIVE))) {
      entries.add(
          new Entry(table.id(), "source", EFFECTIVE, Entry.Event.RESTATED, null, null, null, null));
    } else {
      refusals.add(
          new Step(
              table.id(),
              "`effective` changes, so logged rows could come again under other times",
              Step.Rating.REFUSED,
              "If the times stay the same, say --restate %s.effective. If not, add --rebuild %<s to that run."
                  .formatted(table.name())));
    }
  }

  private void add(Lineage lineage, Member member) {
    Table table = lineage.after();
    String name = table.id() + "." + member.name();
    if (table.source() == null
        || (member instanceof Member.OfColumn it && table.isKey(it.column()))) {
      refuse(name, "names what no backfill writes", "Name a loaded column outside the key.");
    } else if (lineage.past(member).isEmpty()) {
      refuse(name, "names a new " + member.kind(), "Leave it out: it is backfilled anyway.");
    } else if (ids.add(table.id() + " " + member.id())) {
      entries.add(Entry.of(table, member, Entry.Event.RESTATED, null));
    }
  }

  private void refuse(String name, String change, String wayForward) {
    refusals.add(new Step(name, "--restate " + change, Step.Rating.REFUSED, wayForward));
  }

  boolean has(Table table, Member member) {
    return ids.contains(table.id() + " " + member.id());
  }

  List<Entry> entries() {
    return entries;
  }

  List<Step> refusals() {
    return refusals;
  }
}
