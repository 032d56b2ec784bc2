package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Table;
import dev.starsmith.runner.Past;
import java.util.List;
import java.util.Optional;

/**
 * A model that a warehouse has had, read.
 *
 * @param past its manifest, and what the migration away from it recorded
 */
public record Era(Model model, String hash, Past past) {

  /** The table of this name in the control tables, if Starsmith loaded it. */
  Optional<Table> table(String id) {
    return managed(model).stream().filter(table -> table.id().equalsIgnoreCase(id)).findFirst();
  }

  List<Past.Change> changesOf(String table, Entry.Event event) {
    return past.changes().stream()
        .filter(change -> change.table().equalsIgnoreCase(table))
        .filter(change -> change.event().equals(event.toString()))
        .toList();
  }

  static List<Table> managed(Model model) {
    return model.tables().stream().filter(table -> table.kind() != Kind.EXTERNAL).toList();
  }
}
