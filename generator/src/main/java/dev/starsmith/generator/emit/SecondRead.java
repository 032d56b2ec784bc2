package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.ObjectName;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Values for {@code load/feed/second-read.ftl}. A scan can miss a row that moves, or read it twice,
 * and a feed shows only part of the source. So some keys are read again before they are acted on.
 */
public final class SecondRead {
  private final ShapeSql shape;
  private final Extract extract;
  private final Screen screen;

  SecondRead(ShapeSql shape, Extract extract) {
    this.shape = shape;
    this.extract = extract;
    this.screen = extract.screen();
  }

  boolean isNeeded() {
    return doubtsScan()
        || doubtsLeavers()
        || doubtsNewcomers()
        || doubtsSpellings()
        || doubtsTwins();
  }

  public Screen screen() {
    return screen;
  }

  /** What rows are read again by. */
  public Key key() {
    return screen.loadedKey();
  }

  /** The columns of {@code #Doubted}, under names that no source expression can mean. */
  public String declarations(Landing where) {
    return list(
        field -> {
          Field landed = where.conversion(field.name()).pair().field();
          return column(field) + " " + landed.type() + Expressions.collate(landed) + " NULL";
        },
        ", ");
  }

  private String column(Field field) {
    return "_Key" + (key().fields().indexOf(field) + 1);
  }

  private String list(Function<Field, String> item, String separator) {
    return key().fields().stream().map(item).collect(Collectors.joining(separator));
  }

  /** Whether a landed or stored row has a doubted key. */
  public String isDoubted(String alias) {
    return doubted("#Doubted", field -> field.of(alias));
  }

  /** Whether a row of the source may have one. */
  public String mayBeDoubted() {
    String table =
        extract.isApart() ? shape.settings().dialect().fromElsewhere("#Doubted") : "#Doubted";
    return doubted(table, extract::matched);
  }

  private String doubted(String table, Function<Field, String> value) {
    return "EXISTS (SELECT 1 FROM "
        + table
        + " WHERE "
        + list(field -> column(field) + " = " + value.apply(field), " AND ")
        + ")";
  }

  /** Whether the second answer can hold rows that were not asked for. */
  public boolean bringsStrays() {
    return !extract.isDirect() || screen.parent() != null;
  }

  /** Whether the source may be read under locks, and something rests on that scan. */
  public boolean doubtsScan() {
    boolean isSnapshot = shape.settings().dialect().readsSnapshots() && !extract.isRemote();
    return !isSnapshot && (doubtsDeletes() || doubtsDuplicates());
  }

  public boolean doubtsDeletes() {
    return !shape.keepsDeleted() && (screen.reconciles() || screen.parent() != null);
  }

  /** Whether a row outside {@code where} may share its key with one inside that was not read. */
  public boolean doubtsLeavers() {
    Source source = shape.source();
    return source.where() != null
        && !source.showsDeletes()
        && shape.reads().sourceKey().isEmpty()
        && !shape.reads().isUnique()
        && (!shape.keepsDeleted() || shape.reads().effective() != null);
  }

  /** A temporal table's states have times of their own, so none can be taken for another. */
  public boolean doubtsDuplicates() {
    return screen.hasIdentity() && !shape.feed().repeatsStates();
  }

  /** Whether a read can hold just one of the rows that were rejected for sharing a key. */
  public boolean doubtsTwins() {
    return !shape.source().showsDeletes()
        && screen.carriesRejects()
        && shape.reads().sourceKey().isEmpty()
        && screen.hasIdentity()
        && !shape.reads().isUnique();
  }

  /** Whether a full read is one of past states, in which rows that share a key are no twins. */
  public boolean readsStates() {
    return shape.feed().repeatsStates();
  }

  /** Whether a changed row may have come to a key that another source row holds. */
  public boolean doubtsNewcomers() {
    return shape.reads().mayShareKey();
  }

  /**
   * Whether a changed row that spells a stored key differently may be another row of the source.
   */
  public boolean doubtsSpellings() {
    return shape.source().isIncremental() && shape.mayMergeKeys() && !screen.checksKeyApart();
  }

  /**
   * Whether the second answer is ahead of the feed, and so only tells which keys the source holds.
   */
  public boolean onlyTells() {
    return screen.isOrdered() && (doubtsNewcomers() || doubtsSpellings());
  }

  public ObjectName sourceRows() {
    return shape.sourceRows();
  }
}
