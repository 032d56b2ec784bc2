package dev.starsmith.generator.doctor;

import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.runner.jdbc.Row;
import java.util.Set;

/**
 * What a server says of itself and of the current database.
 *
 * @param engine its {@code EngineEdition}
 */
record Host(
    String version,
    String edition,
    long engine,
    String database,
    long level,
    boolean readsSnapshots,
    String collation,
    String tempCollation,
    boolean isWritable) {
  static final int EXPRESS = 4;
  static final int AZURE_DATABASE = 5;
  private static final Set<Long> ANALYTIC = Set.of(6L, 11L);
  private static final int SQL_SERVER_2016 = 13;
  private static final int FIRST_SERVICE_PACK = 4001;

  static Host of(Row row) {
    return new Host(
        row.text(0),
        row.text(1),
        row.number(2),
        row.text(3),
        row.number(4),
        row.number(5) == 1,
        row.text(6),
        row.isNull(7) ? row.text(6) : row.text(7),
        row.number(8) == 1);
  }

  /** Whether it is a SQL Server that somebody installed. Azure's always report version 12. */
  boolean isInstalled() {
    return engine <= EXPRESS;
  }

  /** Whether it is Synapse or a Fabric warehouse. */
  boolean isAnalytic() {
    return ANALYTIC.contains(engine);
  }

  boolean isTooOld() {
    String[] parts = version.split("\\.", -1);
    int major = Integer.parseInt(parts[0]);
    return isInstalled()
        && (major < SQL_SERVER_2016
            || (major == SQL_SERVER_2016 && Integer.parseInt(parts[2]) < FIRST_SERVICE_PACK));
  }

  String quotedName() {
    return new SqlName(database).toString();
  }
}
