package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.Link;
import dev.starsmith.generator.schema.Bookkeeping;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The joins and expressions by which a reference finds its member. */
public final class LinkSql extends Link {
  private final TableSql owner;
  private final TableSql dimension;

  LinkSql(Link link) {
    super(link);
    this.owner = new TableSql(link.owner());
    this.dimension = new TableSql(link.dimension());
  }

  @Override
  public TableSql owner() {
    return owner;
  }

  @Override
  public TableSql dimension() {
    return dimension;
  }

  public SqlName alias(String role) {
    return SqlName.derived(role + reference().name());
  }

  List<String> businessKey(String row) {
    return Expressions.each(Field.names(fields()), row);
  }

  public String givenKey(String row) {
    return String.join(", ", businessKey(row));
  }

  public String isGiven(String row) {
    return businessKey(row).stream()
        .map(part -> part + " IS NOT NULL")
        .collect(Collectors.joining(" AND "));
  }

  /** The current row of the member that a landed row refers to. */
  public String member(String alias, String row) {
    return dimension.currentOf(alias, businessKey(row));
  }

  /** Whether another landed row is the member that this one refers to. */
  public String isRow(String other, String row) {
    return Expressions.sameKey(Expressions.each(dimension.key(), other), businessKey(row));
  }

  /** The dimension's key columns, filled from a landed row. */
  public Projection memberKey(String row) {
    Projection key = new Projection();
    for (int i = 0; i < fields().size(); i++) {
      key.add(dimension.key().get(i), fields().get(i).of(row));
    }
    return key;
  }

  /** The join condition that finds the row to point at. */
  public String finds(String row) {
    String alias = alias("ref").toString();
    return asOf() == null
        ? member(alias, row)
        : versions(alias, row) + "\nAND " + dimension.isValidAt(alias, lookupTime(row));
  }

  /** A row's time in UTC. No time means the current version. */
  public String time(String row) {
    ColumnDef time = Objects.requireNonNull(asOf());
    return "COALESCE("
        + Expressions.utc(time.name().of(row), time.type(), timeZone())
        + ", "
        + Bookkeeping.DUSK
        + ")";
  }

  /** Every version of the member that a landed row refers to. */
  public String versions(String alias, String row) {
    return dimension.rowsOf(alias, businessKey(row));
  }

  /** Whether a version is valid at a row's time. */
  public String isValid(String version, String row) {
    return dimension.isValidAt(version, time(row));
  }

  /**
   * A seekable test that a row may have to leave a version. Where versions are only appended, its
   * time is not before the first new start; no zone is a day away from UTC. A datetime compares as
   * its exact 1/300 second, which can lie just before its own cast.
   */
  public @Nullable String mayMove(String version, String row, String start) {
    ColumnDef column = Objects.requireNonNull(asOf());
    String time = column.name().of(row);
    boolean isInexact = column.type().base() == SqlType.Base.DATETIME;
    if (!dimension.table().isEffectiveDated()) {
      String earliest = isInexact ? "DATEADD(millisecond, -1, " + start + ")" : start;
      return "(%s >= %s OR %s IS NULL)"
          .formatted(time, timeZone() == null ? earliest : "DATEADD(day, -1, " + start + ")", time);
    }
    String exact = isInexact ? Expressions.cast(time, SqlType.DATETIME2) : time;
    return timeZone() != null
        ? null
        : "(%s >= %s OR %s < %s OR %s IS NULL)"
            .formatted(
                exact,
                dimension.validTo().of(version),
                exact,
                dimension.validFrom().of(version),
                time);
  }

  /** The surrogate key for a landed row, once the lookups are joined and no member is missing. */
  public String resolved(String row) {
    String found =
        isLookedUp()
            ? dimension.surrogate().of(alias("ref").toString())
            : Expressions.dateKey(fields().get(0).of(row));
    return "COALESCE(" + found + ", " + dimension.unknownKey() + ")";
  }

  /**
   * As {@link #resolved}, but NULL where the member is missing and something must be done about
   * that.
   */
  String lookedUp(String row) {
    return showsMissing()
        ? "CASE WHEN %s THEN %s ELSE %s END"
            .formatted(
                isGiven(row),
                dimension.surrogate().of(alias("ref").toString()),
                dimension.unknownKey())
        : resolved(row);
  }

  /** Whether a landed row names the member that a stored row points at, in whichever version. */
  String isSameMember(String landed, String stored) {
    String same = column().of(stored) + " = " + lookedUp(landed);
    return isTraced() ? "(" + same + " OR " + isRow(alias("was").toString(), landed) + ")" : same;
  }

  /** The key to write in place: a reference keeps its version while its member is the same. */
  String keptOrLookedUp(String landed, String stored) {
    return isTraced()
        ? "CASE WHEN %s THEN %s\n     ELSE %s END"
            .formatted(
                isRow(alias("was").toString(), landed), column().of(stored), lookedUp(landed))
        : lookedUp(landed);
  }

  /** The time by which a lookup picks the version, where it takes more than reading a column. */
  public @Nullable String converted(String row) {
    return asOf() == null || timeZone() == null ? null : time(row);
  }

  public SqlName timeAlias() {
    return SqlName.derived("at" + Objects.requireNonNull(asOf()).name().text());
  }

  /** The time by which the lookups of a row pick versions. */
  public String lookupTime(String row) {
    return converted(row) == null ? time(row) : timeAlias() + "._Time";
  }

  /** A stored key in the form that {@link #resolved} gives for the same member. */
  String traced(String row) {
    return isTraced()
        ? "COALESCE("
            + dimension.surrogate().of(alias("now").toString())
            + ", "
            + column().of(row)
            + ")"
        : column().of(row);
  }

  /** The columns of a member that is known only by its key. */
  public Projection inferredMember(String row) {
    Projection member = memberKey(row);
    return member.addAll(dimension.firstRow(true, "@LoadId"));
  }
}
