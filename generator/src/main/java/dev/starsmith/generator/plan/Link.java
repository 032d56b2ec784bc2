package dev.starsmith.generator.plan;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reference, with the dimension that it points into. */
public class Link {
  private final Reference reference;
  private final StoredTable owner;
  private final StoredTable dimension;
  private final List<Field> fields;
  private final @Nullable ColumnDef asOf;
  private final @Nullable Field unstoredTime;
  private final @Nullable String timeZone;
  private final Dialect dialect;

  Link(
      Reference reference,
      StoredTable owner,
      StoredTable dimension,
      List<Field> fields,
      @Nullable ColumnDef asOf,
      @Nullable Field unstoredTime,
      @Nullable String timeZone,
      Dialect dialect) {
    this.reference = reference;
    this.owner = owner;
    this.dimension = dimension;
    this.fields = fields;
    this.asOf = asOf;
    this.unstoredTime = unstoredTime;
    this.timeZone = timeZone;
    this.dialect = dialect;
  }

  protected Link(Link other) {
    this(
        other.reference,
        other.owner,
        other.dimension,
        other.fields,
        other.asOf,
        other.unstoredTime,
        other.timeZone,
        other.dialect);
  }

  protected Dialect dialect() {
    return dialect;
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
        column(),
        dimension.table().keyType(),
        null,
        isNullable(),
        false,
        usualKey(),
        reference.description());
  }

  /** Whether NULL is stored for a row that names no member. */
  public boolean isNullable() {
    return reference.isNullable() || dimension.table().isKeyedByDate();
  }

  private @Nullable String usualKey() {
    return isNullable() ? null : dimension.unknownKey();
  }

  /** What a lookup takes from the source: the business key, and a time that no column stores. */
  public List<Field> landedFields() {
    return Stream.concat(fields.stream(), Stream.ofNullable(unstoredTime)).toList();
  }

  /**
   * The column with the member's durable key. It follows from the other, whenever that is written.
   */
  public @Nullable ColumnDef durableColumn() {
    String name = reference.durableColumn();
    return name == null
        ? null
        : new ColumnDef(
            new SqlName(name), dimension.table().keyType(), null, true, false, usualKey(), null);
  }

  /** The dimension's columns that find the member, if not those of its key. */
  public List<SqlName> by() {
    return reference.by().isEmpty()
        ? List.of()
        : reference.matched(dimension.table()).stream()
            .map(column -> new SqlName(column.name()))
            .toList();
  }

  public Reference.Missing missing() {
    return reference.missingFrom(dimension.table());
  }

  public boolean infers() {
    return missing() == Reference.Missing.INFER && !dimension.isClock();
  }

  /** Whether the load may add members to the dimension, for its rows to point at. */
  public boolean addsMembers() {
    return infers() || (isSelf() && by().isEmpty());
  }

  /**
   * Whether a row can get the unknown key for want of a member, and is repointed when that comes.
   */
  public boolean waits() {
    return missing() == Reference.Missing.UNKNOWN;
  }

  /** Whether a dimension's row follows the versions of the other dimension. */
  public boolean follows() {
    return !owner.isFact() && dimension.isVersioned();
  }

  /** Whether all of a member's versions have one value in it. */
  public boolean isSharedByVersions() {
    return !owner.isFact() && !reference.scd().opensVersion();
  }

  /** Whether a dimension's row keeps the member that it first named. */
  public boolean isFixed() {
    return !owner.isFact() && reference.scd() == Scd.FIXED;
  }

  public boolean isSelf() {
    return owner.name().equals(dimension.name());
  }

  /** A calendar's or clock's key follows from the value, so there is nothing to look up. */
  public boolean isLookedUp() {
    return !dimension.table().kind().isTime() || missing() != Reference.Missing.INFER;
  }

  /** Whether a stored row has the time by which it can be moved to another version. */
  public boolean isTimed() {
    return asOf != null && unstoredTime == null;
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
