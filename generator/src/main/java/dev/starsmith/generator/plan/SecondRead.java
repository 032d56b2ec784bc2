package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;

/**
 * Values for {@code load/second-read.ftl}. A scan can miss a row that moves, or read it twice, and
 * a feed shows only part of the source. So some keys are read again before they are acted on.
 */
public final class SecondRead {
  private final Shape shape;
  private final Extract extract;
  private final Screen screen;

  SecondRead(Shape shape, Extract extract) {
    this.shape = shape;
    this.extract = extract;
    this.screen = new Screen(shape, extract.landing());
  }

  boolean isNeeded() {
    return doubtsDeletes() || doubtsDuplicates() || doubtsNewcomers();
  }

  public Screen screen() {
    return screen;
  }

  /** What rows are read again by. */
  public Key key() {
    return screen.loadedKey();
  }

  /** The same fields on their way from the source. */
  public Key sourceSide() {
    List<SqlName> names = Field.names(key().fields());
    return new Key(
        extract.arrival().fields().stream().filter(field -> names.contains(field.name())).toList(),
        shape.settings.dialect());
  }

  /** Where a remote source's second answer arrives. */
  public Landing arrival() {
    return extract.landing().inTransit("#Reread");
  }

  public boolean doubtsDeletes() {
    return !shape.keepsDeleted() && (screen.reconciles() || screen.parent() != null)
        || doubtsLeavers();
  }

  /** Whether a row outside {@code where} may share its key with one inside that was not read. */
  public boolean doubtsLeavers() {
    Source source = shape.source;
    return source.where() != null
        && !source.showsDeletes()
        && shape.sourceKey.isEmpty()
        && (!shape.keepsDeleted() || shape.effective != null);
  }

  /** A temporal table's states have times of their own, so none can be taken for another. */
  public boolean doubtsDuplicates() {
    return screen.hasIdentity() && shape.source.changes() != Source.Changes.TEMPORAL;
  }

  /** Whether a changed row may have come to a key that another source row holds. */
  public boolean doubtsNewcomers() {
    return shape.mayShareKey();
  }

  public ObjectName sourceRows() {
    return shape.sourceRows();
  }
}
