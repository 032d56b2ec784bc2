package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A reference, with the dimension that it points into. */
public class Link {
  private final Reference reference;
  private final StoredTable owner;
  private final StoredTable dimension;
  private final List<Field> fields;
  private final @Nullable ColumnDef asOf;
  private final @Nullable String timeZone;

  Link(
      Reference reference,
      StoredTable owner,
      StoredTable dimension,
      List<Field> fields,
      @Nullable ColumnDef asOf,
      @Nullable String timeZone) {
    this.reference = reference;
    this.owner = owner;
    this.dimension = dimension;
    this.fields = fields;
    this.asOf = asOf;
    this.timeZone = timeZone;
  }

  protected Link(Link other) {
    this(other.reference, other.owner, other.dimension, other.fields, other.asOf, other.timeZone);
  }

  public Reference reference() {
    return reference;
  }

  public StoredTable owner() {
    return owner;
  }

  public StoredTable dimension() {
    return dimension;
  }

  /** The business key, as landed. */
  public List<Field> fields() {
    return fields;
  }

  /** The column whose time picks the version, if the dimension has versions. */
  public @Nullable ColumnDef asOf() {
    return asOf;
  }

  /** The zone of that column. */
  public @Nullable String timeZone() {
    return timeZone;
  }

  public SqlName column() {
    return new SqlName(reference.column());
  }

  public ColumnDef columnDef() {
    return new ColumnDef(
        column(), SqlType.INT, null, false, false, dimension.unknownKey(), reference.description());
  }

  public Reference.Missing missing() {
    return reference.missingFrom(dimension.table());
  }

  public boolean infers() {
    return missing() == Reference.Missing.INFER;
  }

  public boolean isSelf() {
    return owner.name().equals(dimension.name());
  }

  /** A calendar's key follows from the date, so there is nothing to look up. */
  public boolean isLookedUp() {
    return !dimension.isCalendar() || !infers();
  }

  public boolean isTimed() {
    return asOf != null;
  }

  /** The stored key may name an older version, and must be traced to its member to compare it. */
  public boolean isTraced() {
    return dimension.isVersioned() && asOf == null;
  }

  /**
   * A join on the key meets every version of a member, which is fastest while they are few. Dated
   * history, such as a rate for each day, can have thousands, so there each row seeks its own.
   */
  public boolean seeks() {
    return asOf != null && dimension.table().isEffectiveDated();
  }

  /** Whether a lookup tells a missing member, for the load to add it or to refuse the row. */
  public boolean showsMissing() {
    return isLookedUp() && !isSelf() && missing() != Reference.Missing.UNKNOWN;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Link that
        && owner.equals(that.owner)
        && reference.equals(that.reference);
  }

  @Override
  public final int hashCode() {
    return Objects.hash(owner, reference.name());
  }
}
