package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Clock;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;

/**
 * Values for {@code load/clock.sql.ftl}: a row for each hour {@code h}, minute {@code m} and second
 * {@code s}.
 */
public record ClockLoad(TableSql target, Clock clock, ObjectName procedure) {

  public boolean hasSeconds() {
    return clock == Clock.SECOND;
  }

  List<ColumnDef> columns() {
    return clock.columns().stream()
        .map(name -> ColumnDef.nullable(new SqlName(name), SqlType.parse(typeOf(name))))
        .toList();
  }

  private static String typeOf(String column) {
    return switch (column) {
      case "Time" -> "time(0)";
      case "MinuteOfDay" -> "smallint";
      case "AmPm" -> "nchar(2)";
      default -> "tinyint";
    };
  }

  private String valueOf(String column) {
    return switch (column) {
      case "Time" ->
          "CAST(DATEADD(second, h.n * 3600 + m.n * 60"
              + (hasSeconds() ? " + s.n" : "")
              + ", @Midnight) AS time(0))";
      case "Hour" -> "h.n";
      case "Minute" -> "m.n";
      case "Second" -> "s.n";
      case "MinuteOfDay" -> "h.n * 60 + m.n";
      case "Hour12" -> "(h.n + 11) % 12 + 1";
      default -> "CASE WHEN h.n < 12 THEN N'AM' ELSE N'PM' END";
    };
  }

  public String key() {
    return hasSeconds() ? "h.n * 10000 + m.n * 100 + s.n" : "h.n * 100 + m.n";
  }

  public int rows() {
    return hasSeconds() ? 86_400 : 1440;
  }

  public Projection row() {
    Projection row = new Projection().add(target.surrogate(), key());
    clock.columns().forEach(name -> row.add(new SqlName(name), valueOf(name)));
    return row.addAll(target.created("@LoadId"));
  }
}
