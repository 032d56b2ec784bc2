package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Values for {@code load/apply/source-rows.ftl}: source rows that are remembered, summed, or both.
 */
public final class SourceRows {
  /** 1 once the source no longer holds a row that still counts in the totals. */
  private final ShapeSql shape;

  SourceRows(ShapeSql shape) {
    this.shape = shape;
  }

  public boolean isAggregated() {
    return shape.table().isAggregated();
  }

  public boolean isRemembered() {
    return !shape.reads().sourceKey().isEmpty();
  }

  public ObjectName table() {
    return shape.sourceRows();
  }

  public Upsert upsert() {
    List<Field> contents =
        shape.remembered().stream()
            .filter(field -> !shape.reads().sourceKey().contains(field))
            .toList();
    List<String> same =
        new ArrayList<>(
            contents.stream().map(field -> Expressions.sameIn(field, "n", "o")).toList());
    Projection update = new Projection().copy(Field.names(contents), "n");
    if (isAggregated()) {
      same.add(WorkColumns.IS_GONE.name().of("o") + " IS NULL");
      update.add(WorkColumns.IS_GONE.name(), "NULL");
    }
    return new Upsert(
        shape.settings().merges(),
        table(),
        "(SELECT * FROM #Landed WHERE _Operation = 'U')",
        Expressions.sameKey(Field.names(shape.reads().sourceKey()), "o", "n"),
        update,
        Expressions.differs(same) + " = 1",
        new Projection()
            .copy(Field.names(shape.remembered()), "n")
            .add(WorkColumns.FROM_LOAD.name(), "@LoadId"),
        null);
  }

  /** A group's row, from the rows {@code r} of the group {@code g}. */
  public Projection totals(String group) {
    Projection totals = new Projection().copy(shape.target().key(), group);
    for (Field field : shape.reads().contents()) {
      String total = total(field);
      totals.add(field.name(), total == null ? field.of("r") : total);
    }
    return totals;
  }

  /** The aggregate of a field over rows {@code r}, or null if a group has one value of it. */
  @Nullable String total(Field field) {
    Column column =
        field.isLookup() ? null : shape.table().column(field.name().text()).orElse(null);
    if (column == null || column.aggregate() == null) {
      return null;
    }
    String value = field.of("r");
    return switch (column.aggregate()) {
      case SUM, COUNT -> Expressions.cast(sum(column), column.type());
      case MIN, MAX -> column.aggregate() + "(" + value + ")";
    };
  }

  /** A check for each sum, of whether it outgrows its column. */
  public List<Landing.Check> overflows() {
    List<Landing.Check> checks = new ArrayList<>();
    for (Column column : shape.table().columns()) {
      if (column.aggregate() == Column.Aggregate.SUM
          || column.aggregate() == Column.Aggregate.COUNT) {
        checks.add(
            new Landing.Check(
                overflows(sum(column), column.type()),
                SqlText.literal(
                    "the total of " + column.name() + " does not fit " + column.type())));
      }
    }
    return checks;
  }

  private static String overflows(String sum, SqlType type) {
    String range =
        switch (type.base()) {
          case REAL -> "-3.4E38 AND 3.4E38";
          case FLOAT -> "-1.79E308 AND 1.79E308";
          default -> type.least().toPlainString() + " AND " + type.most().toPlainString();
        };
    return sum + " NOT BETWEEN " + range;
  }

  private static String sum(Column column) {
    String value = new SqlName(column.name()).of("r");
    return "SUM("
        + (column.aggregate() == Column.Aggregate.COUNT
            ? Expressions.cast(value, SqlType.BIGINT)
            : value)
        + ")";
  }

  private List<Field> plain() {
    return shape.reads().contents().stream().filter(field -> total(field) == null).toList();
  }

  /** Whether a column is neither in the grain nor aggregated, and so could split a group. */
  public boolean maySplit() {
    return !plain().isEmpty();
  }

  public String plainLabels() {
    return plain().stream().map(Field::label).collect(Collectors.joining(", "));
  }

  public String groupBy(String group) {
    List<String> terms = new ArrayList<>(Expressions.each(shape.target().key(), group));
    for (Field field : plain()) {
      terms.addAll(
          field.isLookup()
              ? List.of(field.of("r"))
              : Expressions.distinguishing(field.of("r"), field.type()));
    }
    return Projection.list(terms);
  }

  /** The columns of a group that are not added up, as its row {@code d} has them. */
  public Projection shared() {
    return new Projection().copy(Field.names(plain()), "d");
  }

  public String differsFromShared() {
    return Expressions.differs(
        plain().stream().map(field -> Expressions.sameIn(field, "o", "d")).toList());
  }
}
