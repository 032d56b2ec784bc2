package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way by which a source's rows reach the landing table. */
public enum Transport {
  /** The load's own statements read the source, by three-part names if need be. */
  DIRECT,
  /** A batch runs in the source's database, on the same server. */
  OTHER_DATABASE,
  /** The dialect can read the source only in a batch of its own. */
  APART,
  /** The runner copies the rows from another server. */
  REMOTE;

  public static Transport of(Table table, Source source, Feed feed, Dialect dialect) {
    if (source.isRemote()) {
      return REMOTE;
    }
    SqlName database = databaseOf(source);
    if (dialect.readsApart(
        database, Stream.concat(table.expressions(), Stream.ofNullable(source.query())))) {
      return APART;
    }
    if (database == null) {
      return DIRECT;
    }
    boolean needsItsDatabase =
        feed.needsItsDatabase()
            || source.query() != null
            || table.expressions().anyMatch(UserSql::namesObjects);
    return needsItsDatabase ? OTHER_DATABASE : DIRECT;
  }

  /** The source's database, if the model names one. */
  public static @Nullable SqlName databaseOf(Source source) {
    SourceSystem system = source.system();
    return system == null || system.database() == null ? null : new SqlName(system.database());
  }
}
