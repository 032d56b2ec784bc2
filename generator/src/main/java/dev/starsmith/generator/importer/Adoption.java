package dev.starsmith.generator.importer;

import dev.starsmith.generator.model.LoadRules.Deletes;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Drafts the model that takes over a warehouse's tables. Their catalog says nothing of their
 * sources.
 */
final class Adoption {
  /** The dimensions, by the id of their table. */
  private final Map<String, Existing> dimensions = new LinkedHashMap<>();

  private final DraftText text;
  private boolean hasAskedUnknownKey;

  private Adoption(DraftText text) {
    this.text = text;
  }

  static Draft draft(Collection<Draft.Entry> entries, @Nullable Deletes deletes, DraftText text) {
    Adoption adoption = new Adoption(text);
    List<Existing> all = entries.stream().map(Existing::of).toList();
    List<Existing> facts = all.stream().filter(Existing::isFact).toList();
    all.stream()
        .filter(each -> !each.isFact())
        .forEach(each -> adoption.dimensions.put(SourceTable.id(each.entry().table().name), each));
    text.check(
        0,
        "add `systems` for sources in other databases, and a `from` to each column whose source has another name.");
    if (all.stream().anyMatch(Existing::isVersioned)) {
      text.line(
          0,
          "end_of_time: "
              + text.decide(0, "the end that current versions have now, such as 9999-12-31."));
    }
    adoption.group("dimensions", adoption.dimensions.values(), deletes);
    adoption.group("facts", facts, deletes);
    return new Draft(
        text.toString(), adoption.dimensions.size(), facts.size(), text.decisions(), Map.of());
  }

  private void group(String key, Collection<Existing> tables, @Nullable Deletes deletes) {
    if (!tables.isEmpty()) {
      text.line(0, "\n" + key + ":");
    }
    tables.forEach(table -> new AdoptedDraft(table, this, text).write(deletes));
  }

  /** Asks once, and gives the other dimensions the same answer. */
  String unknownKey() {
    if (hasAskedUnknownKey) {
      return "*unknown";
    }
    hasAskedUnknownKey = true;
    return "&unknown "
        + text.decide(
            2,
            "the key of the unknown member, often -1 or 0. The other dimensions take it from here.");
  }

  /** The dimension whose key a column holds: by a foreign key, or else by the end of its name. */
  Optional<Existing> targetOf(SourceTable table, SourceColumn column) {
    for (SourceTable.ForeignKey key : table.foreignKeys) {
      if (table.columnsNamed(key.columns()).equals(List.of(column))) {
        return Optional.ofNullable(dimensions.get(SourceTable.id(key.target())))
            .filter(
                target ->
                    target.referenced() != null
                        && (key.referenced().isEmpty()
                            || target
                                .entry()
                                .table()
                                .columnsNamed(key.referenced())
                                .contains(target.referenced())));
      }
    }
    String name = Existing.squeezed(column.name());
    return dimensions.values().stream()
        .filter(target -> keyName(target).matches(".+(key|sk)") && name.endsWith(keyName(target)))
        .max(Comparator.comparingInt(target -> keyName(target).length()));
  }

  private static String keyName(Existing dimension) {
    SourceColumn key = dimension.referenced();
    return key == null ? "" : Existing.squeezed(key.name());
  }
}
