package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Clock;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.Link;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  private List<String> given(String row) {
    return Expressions.each(Field.names(fields()), row);
  }

  /** The member's key. Under `by`, it is known once the lookups are joined. */
  List<String> businessKey(String row) {
    return by().isEmpty() ? given(row) : Expressions.each(dimension.key(), alias("by").toString());
  }

  public String givenKey(String row) {
    return String.join(", ", given(row));
  }

  /** That a row names a member. Empty for a junk dimension, where NULL is a value. */
  public String isGiven(String row) {
    return dimension.isJunk()
        ? ""
        : given(row).stream()
            .map(part -> part + " IS NOT NULL")
            .collect(Collectors.joining(" AND "));
  }

  /** The dimension's rows by which a landed row finds its member. */
  public String matches(String alias, String row) {
    if (by().isEmpty()) {
      return member(alias, row);
    }
    List<String> conditions =
        new ArrayList<>(List.of(Expressions.sameKey(Expressions.each(by(), alias), given(row))));
    conditions.addAll(
        dimension.isExternal()
            ? List.of(dimension.isNotUnknown(alias))
            : dimension.isLoaded(alias));
    return String.join(" AND ", conditions);
  }

  private List<String> isPresent(String alias) {
    List<String> conditions =
        new ArrayList<>(Stream.ofNullable(dimension.isCurrent(alias)).toList());
    if (dimension.hasMemberFlags()) {
      conditions.add(dimension.deleted(alias) + " = 0");
    }
    return conditions;
  }

  /** Under `by`, that a row's values are those of two members that the source still holds. */
  public String isAmbiguous(String row) {
    String present =
        isPresent("d").stream().map(each -> " AND " + each).collect(Collectors.joining());
    return "(SELECT COUNT(*) FROM %s AS d\n WHERE %s%s) > 1"
        .formatted(dimension.name(), matches("d", row), present);
  }

  /**
   * Under `by`, the order of the matches {@code d}: that of the row's time, a live one, the latest.
   */
  public String bestFirst(String row) {
    List<String> terms = new ArrayList<>();
    String present = String.join(" AND ", isPresent("d"));
    if (asOf() != null) {
      String time = lookupTime(row);
      String isThere = dimension.hasMemberFlags() ? " AND " + dimension.deleted("d") + " = 0" : "";
      terms.add(
          "CASE WHEN %s >= %s AND %s < %s%s THEN %4$s ELSE %6$s END"
              .formatted(
                  time,
                  dimension.instant(dimension.validFrom().of("d")),
                  time,
                  dimension.instant(dimension.validTo().of("d")),
                  isThere,
                  dimension.endOfTime()));
    }
    if (!present.isEmpty()) {
      terms.add("CASE WHEN " + present + " THEN 0 ELSE 1 END");
    }
    if (dimension.isVersioned()) {
      terms.add(dimension.validFrom().of("d") + " DESC");
    }
    terms.add(dimension.surrogate().of("d") + " DESC");
    return String.join(",\n", terms);
  }

  /** The stored columns of a row that points at a surrogate key. */
  public Projection pointingAt(String found) {
    String key =
        reference().isNullable() && !isDate()
            ? "NULLIF(" + found + ", " + dimension.unknownKey() + ")"
            : found;
    Projection row = new Projection().add(column(), key);
    ColumnDef durable = durableColumn();
    if (durable != null) {
      String asked =
          "(SELECT k.%s FROM %s AS k WHERE %s = %s)"
              .formatted(
                  dimension.durableKey(), dimension.name(), dimension.surrogate().of("k"), key);
      row.add(
          durable.name(),
          dimension.isExternal() && !isNullable()
              ? "COALESCE(" + asked + ", " + dimension.unknownKey() + ")"
              : asked);
    }
    return row;
  }

  /** That a stored row has the unknown key. */
  public String isUnknown(String row) {
    return column().of(row) + (isNullable() ? " IS NULL" : " = " + dimension.unknownKey());
  }

  /** The stored columns of a row that names no member. */
  public Projection pointingNowhere() {
    Projection row = new Projection();
    String none = isNullable() ? "NULL" : dimension.unknownKey();
    Stream.of(columnDef(), durableColumn())
        .filter(Objects::nonNull)
        .forEach(column -> row.add(column.name(), none));
    return row;
  }

  /** The date that a stored key of a calendar stands for. */
  public String storedDate() {
    return isDate()
        ? column().toString()
        : "DATEFROMPARTS(%1$s / 10000, %1$s / 100 %% 100, %1$s %% 100)".formatted(column());
  }

  /** Whether the key is the date itself, which may be NULL. */
  boolean isDate() {
    return dimension.table().isKeyedByDate();
  }

  /** A stored key, with the unknown key for NULL. */
  private String stored(String row) {
    String key = column().of(row);
    return isNullable() && !isDate()
        ? "COALESCE(" + key + ", " + dimension.unknownKey() + ")"
        : key;
  }

  /** That two keys are the same. */
  String same(String left, String right) {
    return isDate() ? Expressions.same(left, right, SqlType.DATE) : left + " = " + right;
  }

  /** That a version of the other dimension is the one for a stored row of this one. */
  public String isFollowed(String version, String row) {
    String isCurrent = String.valueOf(dimension.isCurrent(version));
    if (!owner.isVersioned() || reference().scd() == Scd.OVERWRITE) {
      return isCurrent;
    }
    String end = owner.validTo().of(row);
    String hasStarted = dimension.instant(dimension.validFrom().of(version)) + " < " + end;
    String lasts = end + " <= " + dimension.instant(dimension.validTo().of(version));
    return owner.isForeign() || dimension.isForeign()
        ? "(%s AND %s\n     OR NOT (%s) AND %s AND (%s OR %s))"
            .formatted(
                owner.isCurrent(row), isCurrent, owner.isCurrent(row), hasStarted, lasts, isCurrent)
        : hasStarted + " AND " + lasts;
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
        + Expressions.utc(time.name().of(row), time.type(), timeZone(), dialect())
        + ", "
        + dimension.endOfTime()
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
    if (isDate()) {
      return fields().get(0).of(row);
    }
    String found = isLookedUp() ? found() : computed(fields().get(0).of(row));
    return "COALESCE(" + found + ", " + dimension.unknownKey() + ")";
  }

  /** The key of the row that the lookup has joined. */
  public String found() {
    return dimension.surrogate().of(alias("ref").toString());
  }

  private String computed(String value) {
    Clock clock = dimension.table().layout().clock();
    return clock == null ? Expressions.dateKey(value) : clock.keyOf(value);
  }

  /**
   * As {@link #resolved}, but NULL where the member is missing and something must be done about
   * that.
   */
  String lookedUp(String row) {
    if (dimension.isJunk()) {
      return found();
    }
    return showsMissing()
        ? "CASE WHEN %s THEN %s ELSE %s END"
            .formatted(isGiven(row), found(), dimension.unknownKey())
        : resolved(row);
  }

  /** Whether a landed row names the member that a stored row points at, in whichever version. */
  String isSameMember(String landed, String stored) {
    String same = same(stored(stored), lookedUp(landed));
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
        ? "COALESCE(" + dimension.surrogate().of(alias("now").toString()) + ", " + stored(row) + ")"
        : stored(row);
  }

  /** The columns of a member that is known only by its key. */
  public Projection inferredMember(String row) {
    Projection member =
        memberKey(row).addAll(dimension.unknownValues(dimension.table().valueColumns(), false));
    return member.addAll(dimension.firstRow(true, "@LoadId"));
  }
}
