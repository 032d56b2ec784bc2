package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Check;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Values for {@code load/checks.ftl}: the model's checks of one table. */
public final class Checks {
  private final ShapeSql shape;
  private final Extract extract;
  private final TableSql target;

  /**
   * A number that the table and its source must agree on.
   *
   * @param label what a message calls it
   * @param name its column in the work tables
   * @param total an aggregate over the rows {@code o}
   * @param differs a condition on the totals of the table, {@code t}, and the source, {@code s}
   */
  public record Total(String label, String name, String type, String total, String differs) {}

  Checks(ShapeSql shape, Extract extract) {
    this.shape = shape;
    this.extract = extract;
    this.target = shape.target();
  }

  public List<Check> all() {
    return shape.table().rules().checks();
  }

  /** The macro that makes a check. */
  public String macro(Check check) {
    return check.rule().getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  public boolean countsLiveRows() {
    return all().stream().anyMatch(check -> check.rule() instanceof Check.MaxChanged);
  }

  public boolean reconciles() {
    return all().stream().anyMatch(check -> check.rule() instanceof Check.Reconcile);
  }

  /** Whether a first load, which changes no live row, can be rolled back by a check. */
  boolean canStopFirstLoad() {
    return all().stream()
        .anyMatch(check -> !check.onlyWarns() && !(check.rule() instanceof Check.MaxChanged));
  }

  /** Whether {@code @Found} rows are too many. */
  public String exceeds(Check.MaxChanged limit) {
    String most = limit.most().toPlainString();
    return limit.isPercent() ? "@Found * 100 > @WasLive * " + most : "@Found > " + most;
  }

  /**
   * The rows {@code o} to which the load gave values. Closing a version gives it none, and nor does
   * flagging a member as deleted, unless that is what the condition asks about.
   */
  public List<String> isWritten(Check.Never never) {
    List<String> conditions =
        new ArrayList<>(List.of(target.updatedLoadId().of("o") + " = @LoadId"));
    conditions.addAll(target.isLoaded("o"));
    if (target.isVersioned()) {
      String isRestated =
          shape.table().isEffectiveDated()
              ? "\n OR NOT EXISTS (SELECT 1 FROM %s AS l WHERE %s\n AND %s = %s AND %s = @LoadId)"
                  .formatted(
                      target.name(),
                      target.sameKey("l", "o"),
                      target.validFrom().of("l"),
                      target.validTo().of("o"),
                      target.createdLoadId().of("l"))
              : "";
      conditions.add(
          "(%s = @LoadId OR %s%s)"
              .formatted(target.createdLoadId().of("o"), target.isCurrent("o"), isRestated));
    }
    if (target.hasMemberFlags()
        && never.condition().names().stream().noneMatch(target.deletedFlag()::matches)) {
      conditions.add(target.deleted("o") + " = 0");
    }
    return conditions;
  }

  public String keyText() {
    return extract.screen().key().text("o");
  }

  /** The row count, and the totals that one check compares. */
  public List<Total> totals(Check.Reconcile reconcile) {
    return totals(columns(Stream.of(reconcile)));
  }

  /** The same for all checks. */
  public List<Total> allTotals() {
    return totals(added());
  }

  private List<Total> totals(List<Column> columns) {
    List<Total> totals = new ArrayList<>();
    totals.add(new Total("the row count", "_Row", "bigint", "COUNT_BIG(*)", "t._Row <> s._Row"));
    for (Column column : columns) {
      SqlName name = new SqlName(column.name());
      boolean isFloat = column.type().family() == SqlType.Family.FLOAT;
      String type = isFloat ? "float" : "numeric(38," + column.type().decimals() + ")";
      totals.add(
          new Total(
              "the total of " + column.name(),
              name.toString(),
              type,
              "COALESCE(SUM(CAST(" + name.of("o") + " AS " + type + ")), 0)",
              // The order in which floats are added changes their last digits.
              isFloat
                  ? "ABS(%s - %s) > 1E-9 * (1 + ABS(%<s))".formatted(name.of("t"), name.of("s"))
                  : name.of("t") + " <> " + name.of("s")));
    }
    return totals;
  }

  private List<Column> added() {
    return columns(
        all().stream()
            .map(Check::rule)
            .filter(Check.Reconcile.class::isInstance)
            .map(Check.Reconcile.class::cast));
  }

  private List<Column> columns(Stream<Check.Reconcile> rules) {
    return rules
        .flatMap(rule -> rule.columns().stream())
        .flatMap(name -> shape.table().column(name.text()).stream())
        .distinct()
        .toList();
  }

  /** The source's values that the totals need, in the model's types. */
  public Projection read() {
    List<Column> added = added();
    Projection read = new Projection();
    for (Field field : shape.reads().fields()) {
      if (field.isKey() || added.stream().anyMatch(column -> field.name().matches(column.name()))) {
        read.add(
            field.name(),
            extract.arrival().conversion(field.name()).matched("(" + field.from() + ")"));
      }
    }
    return read;
  }

  /** One row for each grain of an aggregate's source rows {@code r}. */
  public Projection grouped() {
    Projection row = new Projection().copy(target.key(), "r");
    for (Column column : added()) {
      if (!shape.table().isKey(column)) {
        SqlName name = new SqlName(column.name());
        Column.Aggregate aggregate =
            Objects.requireNonNullElse(column.aggregate(), Column.Aggregate.MAX);
        String function = aggregate == Column.Aggregate.COUNT ? "SUM" : aggregate.name();
        String value =
            column.type().equals(SqlType.BIT)
                ? Expressions.cast(name.of("r"), SqlType.INT)
                : name.of("r");
        row.add(name, Expressions.cast(function + "(" + value + ")", column.type()));
      }
    }
    return row;
  }
}
