package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's rows come from: a table or a query.
 *
 * @param changeColumn the watermark, rowversion or sequence column
 * @param lookbackNumbers how many numbers below its mark a sequence feed reads again
 * @param key what identifies a source row, where that is not the table's own key
 * @param serverTimeZone the zone of the source server's clock, for CDC commit times
 * @param startAt the first position, as a T-SQL literal
 */
public record Source(
    @Nullable SourceSystem system,
    @Nullable ObjectName table,
    @Nullable UserSql query,
    @Nullable UserSql where,
    Changes changes,
    @Nullable UserSql changeColumn,
    Duration lookback,
    long lookbackNumbers,
    List<KeyColumn> key,
    @Nullable UserSql effective,
    @Nullable String timeZone,
    @Nullable String serverTimeZone,
    @Nullable String startAt,
    List<Track> tracks,
    RowSecurity rowSecurity,
    Span span) {

  public enum Changes {
    SNAPSHOT,
    WATERMARK,
    ROWVERSION,
    SEQUENCE,
    CDC,
    CHANGE_TRACKING,
    TEMPORAL;

    /** Whether the feed follows a column that the model names. */
    public boolean hasColumn() {
      return this == WATERMARK || this == ROWVERSION || this == SEQUENCE;
    }
  }

  /** What a load does about a security policy that filters what it reads. */
  public enum RowSecurity {
    FAIL,
    ACCEPT
  }

  /** A source column; without a type, it takes that of the model column that reads it. */
  public record KeyColumn(SqlName name, @Nullable SqlType type, Span span) {}

  /**
   * A table under a joined query, whose changes say which keys to read again.
   *
   * @param columns its columns that hold the key, unless there is a query
   * @param keys a query for the keys that one changed row, named {@code changed}, bears on
   */
  public record Track(ObjectName table, List<SqlName> columns, @Nullable UserSql keys, Span span) {}

  public boolean isRemote() {
    return system != null && system.isRemote();
  }

  public boolean acceptsHiddenRows() {
    return rowSecurity == RowSecurity.ACCEPT;
  }

  /** Whether a load reads only what changed. */
  public boolean isIncremental() {
    return changes != Changes.SNAPSHOT;
  }

  /** Whether a row that is deleted from the source is noticed. */
  public boolean showsDeletes() {
    return !changes.hasColumn();
  }

  /** Whether one load can bring several states of a row, in order. */
  public boolean isOrdered() {
    return tracks.isEmpty() && (changes == Changes.CDC || changes == Changes.TEMPORAL);
  }
}
