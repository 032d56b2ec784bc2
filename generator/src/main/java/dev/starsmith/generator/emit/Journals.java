package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.Settings;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The journals of a warehouse: one for each table whose rows a load may overwrite or delete. */
public final class Journals {
  private final Map<ObjectName, Journal> byTable = new LinkedHashMap<>();

  Journals(List<Install> installs, Settings settings) {
    Set<String> sourced =
        installs.stream()
            .map(install -> install.target().table())
            .filter(table -> table.source() != null)
            .map(table -> SqlName.fold(table.name()))
            .collect(Collectors.toSet());
    for (Install install : installs) {
      if (settings.keepsUndo() && install.target().table().source() != null) {
        TableDef table = install.table();
        SqlName name = SqlName.derived("Journal" + table.name().name().text());
        byTable.put(
            table.name(),
            new Journal(
                new ObjectName(settings.control(), name), table, install.target(), sourced));
      }
    }
  }

  public List<Journal> all() {
    return List.copyOf(byTable.values());
  }

  /** A table's journal, or null if it has none. */
  public @Nullable Journal of(ObjectName table) {
    return byTable.get(table);
  }
}
