package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.runner.Script;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a lock file says.
 *
 * @param engine the kind of server that described the sources beside the warehouse
 * @param collation the default collation of the warehouse's database, or empty if it is not known
 * @param tables by each table's name in the model
 */
public record Lock(Model.Engine engine, String collation, Map<String, Entry> tables) {

  /**
   * One table's source.
   *
   * @param source what was described, as {@link Lock#sourceOf} words it
   * @param values by the expression that reads each
   */
  public record Entry(
      String source, Map<String, SourceType> values, List<List<String>> uniqueKeys) {}

  /** Tells one source from another, whichever database its system is bound to. */
  public static String sourceOf(Source source) {
    ObjectName table = source.table();
    SourceSystem system = source.system();
    String query = String.valueOf(source.query());
    return sourceOf(
        table == null ? "query " + Script.checksum(query).substring(0, 12) : table.plain(),
        system == null ? null : system.name());
  }

  public static String sourceOf(String table, @Nullable String system) {
    return system == null ? table : table + " in " + system;
  }
}
