package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The members that {@code --restate} names. */
final class Restatements {
  private final Set<String> ids = new HashSet<>();
  private final List<Entry> entries = new ArrayList<>();
  private final List<Step> refusals = new ArrayList<>();

  Restatements(List<String> names, List<Lineage> lineages) {
    for (String name : names) {
      boolean isFound = false;
      for (Lineage lineage : lineages) {
        for (Member member : lineage.members()) {
          if (isNamed(name, lineage.after(), member)) {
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

  private static boolean isNamed(String name, Table table, Member member) {
    return name.equalsIgnoreCase(table.name() + "." + member.name())
        || name.equalsIgnoreCase(table.id() + "." + member.name());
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
