package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.runner.Script;
import org.jspecify.annotations.Nullable;

/**
 * Where sources live, if not in the warehouse's own database.
 *
 * @param database another database on the same server, or its {@link #standIn}
 */
public record SourceSystem(String name, @Nullable String database, boolean isRemote) {

  /** What scripts say in place of a database that each environment names. */
  public static String standIn(String system) {
    String name = SqlName.fold(system);
    return "$database-of-"
        + (name.matches("\\w{1,40}") ? name : Script.checksum(name).substring(0, 8))
        + "$";
  }

  /** Whether each environment names its database. */
  public boolean isBound() {
    return standIn(name).equals(database);
  }
}
