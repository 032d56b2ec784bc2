package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What keeps a migration from bringing erased values back. Only the upgrade can see who is erased.
 */
public final class Erasures {
  private final List<Move> moves = new ArrayList<>();
  private final List<Stop> stops = new ArrayList<>();

  /** A dimension's erased members, which follow it into another table. */
  public record Move(String from, String to) {}

  /**
   * A change that stops the upgrade if a table has erased members.
   *
   * @param heir a table whose having some too lets it pass
   */
  public record Stop(String table, @Nullable String heir, String message) {}

  /** Holds a table against its own past. */
  void trace(Lineage lineage) {
    for (Member member : lineage.members()) {
      if (member instanceof Member.OfColumn is
          && lineage.past(member).orElse(null) instanceof Member.OfColumn was) {
        compare(lineage.after().id(), was.column(), is.column());
      }
    }
  }

  /** Holds a table that comes into the model against the one that last had its dimension. */
  void admit(Table table, List<Era> eras) {
    eras.stream()
        .flatMap(era -> Era.managed(era.model()).stream())
        .filter(old -> old.name().equalsIgnoreCase(table.name()))
        .reduce((earlier, later) -> later)
        .filter(old -> !old.id().equalsIgnoreCase(table.id()))
        .filter(old -> old.columns().stream().anyMatch(Column::isPersonal))
        .ifPresent(old -> move(old, table));
  }

  private void move(Table old, Table table) {
    for (Column column : table.columns()) {
      Optional<Column> was = old.column(column.name());
      was.ifPresent(each -> compare(old.id(), each, column));
    }
    if (keyOf(old).equals(keyOf(table))) {
      moves.add(new Move(old.id(), table.id()));
    } else if (table.columns().stream().anyMatch(Column::isPersonal)) {
      stops.add(
          new Stop(
              old.id(),
              table.id(),
              "%s has erased members, and %s has another key. First add their new keys to the table Erasure, under %<s."
                  .formatted(old.id(), table.id())));
    }
  }

  private static List<String> keyOf(Table table) {
    return table.keyColumns().stream().map(column -> SqlName.fold(column.name())).toList();
  }

  private void compare(String table, Column was, Column is) {
    if (was.isPersonal() && !is.isPersonal()) {
      stops.add(
          new Stop(
              table,
              null,
              "%s has erased members, whose %s the next load would bring back. Keep `personal: true` on it, or add a column under another name."
                  .formatted(table, is.name())));
    }
  }

  public List<Move> moves() {
    return moves;
  }

  public List<Stop> stops() {
    return stops;
  }

  public boolean isEmpty() {
    return moves.isEmpty() && stops.isEmpty();
  }
}
