package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Values for {@code operations/Status.sql.ftl} and {@code operations/Audit.sql.ftl}. */
public record Operations(Warehouse warehouse) {

  /** The reads that follow CDC in one database of the warehouse's server. */
  public record Captured(String prefix, List<Extract> extracts) {

    /** The database's id, as an expression. */
    public String databaseId() {
      SqlName database = extracts.get(0).database();
      return "DB_ID(" + (database == null ? "" : database.literal()) + ")";
    }
  }

  public List<Audit> audits() {
    return Audit.of(warehouse);
  }

  public List<Captured> captured() {
    Map<String, List<Extract>> byPrefix = new LinkedHashMap<>();
    for (TableLoad load : warehouse.loads()) {
      Extract extract = load.extract();
      if (extract.source().changes() == Source.Changes.CDC && !extract.isRemote()) {
        byPrefix.computeIfAbsent(extract.prefix(), prefix -> new ArrayList<>()).add(extract);
      }
    }
    return byPrefix.entrySet().stream()
        .map(entry -> new Captured(entry.getKey(), entry.getValue()))
        .toList();
  }
}
