package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The changes of a table's layout that would give its stored keys or times another meaning. */
public final class LayoutChanges {
  private LayoutChanges() {}

  /** Each in words. */
  public static List<String> refused(Table before, Table after) {
    List<String> changes = new ArrayList<>();
    if (before.kind() == after.kind() && before.layout().clock() != after.layout().clock()) {
      changes.add("`clock` changes, and stored keys would mean other times");
    }
    if (!Objects.equals(before.layout().surrogate(), after.layout().surrogate())
        || before.isKeyedByDate() != after.isKeyedByDate()) {
      changes.add("its surrogate key changes, which stored rows already have or lack");
    }
    if (before.kind() == after.kind()
        && before.kind() == Kind.CALENDAR
        && !before.standardColumns().get(0).equals(after.standardColumns().get(0))) {
      changes.add("`date_column` changes");
    }
    if (before.isVersioned() && !before.layout().endOfTime().equals(after.layout().endOfTime())) {
      changes.add(
          "`end_of_time` changes, and its current rows end at " + before.layout().endOfTime());
    }
    for (Role role : before.roles()) {
      if (after.roles().contains(role)
          && !Objects.equals(before.layout().types().get(role), after.layout().types().get(role))) {
        changes.add("the type of " + Keywords.of(role) + " changes");
      }
    }
    if (before.isVersioned() && !before.layout().without().equals(after.layout().without())) {
      changes.add("`without` changes");
    }
    return changes;
  }
}
