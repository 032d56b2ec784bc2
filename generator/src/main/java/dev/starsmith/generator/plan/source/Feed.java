package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a source tells what changed. Each has a template of its name in {@code load/feed/}. */
public sealed interface Feed
    permits Snapshot, Watermark, RowVersion, Sequence, Cdc, ChangeTracking, Temporal {

  /**
   * The feed of a table.
   *
   * @param appliesInOrder one load can open several versions of a key
   */
  static Feed of(Source source, boolean appliesInOrder, boolean keepsDeleted) {
    return switch (source.changes()) {
      case SNAPSHOT -> new Snapshot();
      case WATERMARK -> new Watermark();
      case ROWVERSION -> new RowVersion();
      case SEQUENCE -> new Sequence();
      case CDC -> new Cdc(source, appliesInOrder, keepsDeleted);
      case CHANGE_TRACKING -> new ChangeTracking();
      case TEMPORAL -> new Temporal();
    };
  }

  /** What the model calls it. */
  Source.Changes kind();

  List<Variable> variables();

  default String name() {
    return Keywords.of(kind()).replace('_', '-');
  }

  /** The type in which its column lands, if its mark follows the landed rows. */
  default @Nullable SqlType stampType() {
    return null;
  }

  /** Whether its statements are put together at run time. */
  default boolean isDynamic(Transport transport) {
    return false;
  }

  /** Whether it is read through wrapper functions in the warehouse. */
  default boolean isWrapped(Transport transport) {
    return false;
  }

  /** Whether a load reads only what changed. */
  default boolean isIncremental() {
    return true;
  }

  /** Whether a load reads by one scan of the source, with or without a condition. */
  default boolean isScanned() {
    return false;
  }

  /** Whether it can be read only from inside the source's database. */
  default boolean needsItsDatabase() {
    return false;
  }

  /** Whether it reads states of a row again that an earlier load had. */
  default boolean repeatsStates() {
    return false;
  }

  /** Whether it gives images of rows from the log, which can overlap a full read. */
  default boolean isCaptured() {
    return false;
  }

  /** Whether a resync first reads the changes that the feed still holds. */
  default boolean drains() {
    return false;
  }

  /** Whether commit times start versions, and no zone is given that would convert them. */
  default boolean watchesOffset() {
    return false;
  }

  /** Whether commit times start versions, in a zone whose clocks may go back. */
  default boolean watchesTurn() {
    return false;
  }

  /** Whether a captured delete must be checked against other source rows with the same key. */
  default boolean checksDeletes() {
    return false;
  }
}
