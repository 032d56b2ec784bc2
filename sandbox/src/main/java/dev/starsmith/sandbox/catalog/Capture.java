package dev.starsmith.sandbox.catalog;

import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A CDC capture instance. LSNs are numbers here, and ten bytes in T-SQL.
 *
 * @param columns the ids of the captured source columns, in the order of the change table
 * @param keys the ids of the source columns that identify a row
 * @param role the role that gates its changes, if any
 * @param enabledAt the LSN of the transaction that created it
 * @param start its low-water mark, or 0 until capture has reached {@code enabledAt}
 */
public record Capture(
    String name,
    int source,
    int changeTable,
    List<Integer> columns,
    List<Integer> keys,
    boolean net,
    @Nullable String role,
    LocalDateTime created,
    long enabledAt,
    long start) {
  /** The columns of a change table that come before the captured ones. */
  public static final int LEADING = 5;

  public Capture startingAt(long lsn) {
    return new Capture(
        name, source, changeTable, columns, keys, net, role, created, enabledAt, lsn);
  }

  /** The change table's column for a source column. */
  public Column column(Table changes, int sourceColumn) {
    return changes.columns.get(LEADING + columns.indexOf(sourceColumn));
  }

  /** Where changes wait for the capture job. Their first column names the transaction. */
  public static String pending(Table changes) {
    return changes.storage() + "_pending";
  }

  public static byte[] bytes(long lsn) {
    return ByteBuffer.allocate(10).putLong(2, lsn).array();
  }
}
