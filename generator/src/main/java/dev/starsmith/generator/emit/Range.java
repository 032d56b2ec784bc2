package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Values for {@code recovery/range.sql.ftl}: what keeps a fact's resync to a range of one column.
 */
public record Range(TableLoad load) {
  private static final SqlType NUMBER = SqlType.parse("decimal(38,10)");

  /** How bounds are read and compared. */
  public enum Scale {
    TIME,
    NUMBER,
    TEXT
  }

  /**
   * A column or a reference to a calendar that can be given a range.
   *
   * @param landed its value in the landed row {@code n}
   * @param stored its value in the stored row {@code o}
   */
  public record Axis(String name, Scale scale, String landed, String stored) {
    public String literal() {
      return SqlText.literal(name);
    }
  }

  public static List<Range> of(Warehouse warehouse) {
    return warehouse.loads().stream().map(TableLoad::range).filter(Objects::nonNull).toList();
  }

  /**
   * A source holds no past period of a snapshot, so that there is nothing to reconcile one with.
   */
  static @Nullable Range of(TableLoad load) {
    Range range = new Range(load);
    return load.target().isFact() && !load.target().isPeriodic() && !range.axes().isEmpty()
        ? range
        : null;
  }

  public ObjectName procedure() {
    return load.shape().settings().serving("Range", load.shape().table());
  }

  public List<Axis> axes() {
    ShapeSql shape = load.shape();
    boolean isRemembered = !load.screen().loaded().equals(load.target().name());
    List<Axis> axes = new ArrayList<>();
    for (Column column : shape.table().columns()) {
      SqlName name = new SqlName(column.name());
      Scale scale = scale(column.type());
      if (scale != null && column.aggregate() == null) {
        axes.add(new Axis(column.name(), scale, on(scale, name.of("n")), on(scale, name.of("o"))));
      }
    }
    for (LinkSql link : shape.links()) {
      TableSql days = link.dimension();
      if (days.isCalendar()) {
        String stored =
            isRemembered
                ? link.givenKey("o")
                : "(SELECT %s FROM %s AS d\n WHERE %s = %s AND %s)"
                    .formatted(
                        days.keyOf("d"),
                        days.name(),
                        days.surrogate().of("d"),
                        link.column().of("o"),
                        days.isNotUnknown("d"));
        axes.add(
            new Axis(
                link.reference().name(),
                Scale.TIME,
                on(Scale.TIME, link.givenKey("n")),
                on(Scale.TIME, stored)));
      }
    }
    return axes;
  }

  private static @Nullable Scale scale(SqlType type) {
    if (type.hasDate()) {
      return Scale.TIME;
    }
    return switch (type.family()) {
      case INTEGER -> type.equals(SqlType.BIT) ? null : Scale.NUMBER;
      case EXACT ->
          type.decimals() <= NUMBER.decimals() && type.most().compareTo(NUMBER.most()) <= 0
              ? Scale.NUMBER
              : null;
      case TEXT -> type.size() == SqlType.MAX ? null : Scale.TEXT;
      default -> null;
    };
  }

  /** A datetime differs from its own text until it is cast. */
  private static String on(Scale scale, String value) {
    return scale == Scale.TIME ? Expressions.cast(value, SqlType.DATETIME2) : value;
  }

  /**
   * Whether the screen must see every row of a snapshot, to find its rejects or its gone rows anew.
   */
  public boolean followsScreen() {
    Screen screen = load.screen();
    return !screen.isIncremental()
        && (screen.keepsGoneRows() || screen.hasRejects() && !screen.carriesRejects());
  }
}
