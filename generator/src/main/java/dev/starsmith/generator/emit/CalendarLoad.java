package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Calendar;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.plan.Settings;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Values for the calendar's templates. No expression depends on a language setting. */
public final class CalendarLoad {
  private static final String DAY = "d.[Date]";

  private final TableSql target;
  private final Settings settings;
  private final Calendar calendar;
  private final Map<ColumnDef, String> standard = new LinkedHashMap<>();

  CalendarLoad(TableSql target, Settings settings) {
    this.target = target;
    this.settings = settings;
    this.calendar = Objects.requireNonNull(target.table().calendar());
    String weekday = daysSinceMonday(DAY) + " + 1";
    String week = "DATEPART(iso_week, " + DAY + ")";
    String month = "MONTH(" + DAY + ")";
    String year = "YEAR(" + DAY + ")";
    int start = calendar.fiscalStartMonth();
    String fiscalMonth = start == 1 ? month : "(" + month + " + " + (12 - start) + ") % 12 + 1";
    add("Date", "date", DAY);
    add("Day", "tinyint", "DAY(" + DAY + ")");
    add("DayOfWeek", "tinyint", weekday);
    add(
        "DayName",
        "nvarchar(9)",
        named(weekday, "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"));
    add("DayOfYear", "smallint", "DATEPART(dayofyear, " + DAY + ")");
    add("IsWeekend", "bit", "CASE WHEN " + weekday + " > 5 THEN 1 ELSE 0 END");
    add("IsoWeek", "tinyint", week);
    add(
        "IsoYear",
        "smallint",
        "%s + CASE WHEN %s = 1 AND %s > 51 THEN -1\n    WHEN %s = 12 AND %s = 1 THEN 1 ELSE 0 END"
            .formatted(year, month, week, month, week));
    add("Month", "tinyint", month);
    add(
        "MonthName",
        "nvarchar(9)",
        named(
            month,
            "January February March April May June July August September October November December"));
    add("Quarter", "tinyint", "(" + month + " + 2) / 3");
    add("Year", "smallint", year);
    add("FiscalMonth", "tinyint", fiscalMonth);
    add("FiscalQuarter", "tinyint", "(" + fiscalMonth + " + 2) / 3");
    add(
        "FiscalYear",
        "smallint",
        start == 1 ? year : year + " + CASE WHEN " + month + " >= " + start + " THEN 1 ELSE 0 END");
  }

  /** The first day of year 1 was a Monday. */
  static String daysSinceMonday(String date) {
    return "DATEDIFF(day, CAST('0001-01-01' AS date), " + date + ") % 7";
  }

  private static String named(String number, String names) {
    List<String> literals = Arrays.stream(names.split(" ")).map(SqlText::literal).toList();
    return "CHOOSE(" + number + ",\n    " + Projection.list(literals).replace("\n", "\n    ") + ")";
  }

  private void add(String name, String type, String value) {
    standard.put(ColumnDef.nullable(new SqlName(name), SqlType.parse(type)), value);
  }

  public TableSql target() {
    return target;
  }

  public Calendar range() {
    return calendar;
  }

  public ObjectName procedure() {
    return settings.serving("Load", target.table());
  }

  public ObjectName addDays() {
    return settings.serving("AddTo", target.table());
  }

  /** The stored column with the date. */
  public SqlName date() {
    return target.key().get(0);
  }

  private List<ColumnDef> storedStandard() {
    return standard.keySet().stream()
        .skip(1)
        .filter(column -> calendar.hasStandardColumns())
        .toList();
  }

  /** That the stored row {@code o} is the day {@code d}. */
  public String isDay() {
    return target.rowsOf("o", List.of(DAY));
  }

  List<ColumnDef> columns() {
    ColumnDef date = ColumnDef.nullable(date(), SqlType.DATE);
    List<ColumnDef> columns =
        new ArrayList<>(List.of(calendar.isKeyedByDate() ? date.notNull() : date));
    columns.addAll(storedStandard());
    target.table().columns().forEach(column -> columns.add(ColumnDef.of(column)));
    return columns;
  }

  /** The usual columns of the day {@code d}. */
  public Projection standard() {
    Projection row = new Projection();
    if (!calendar.isKeyedByDate()) {
      row.add(target.surrogate(), Expressions.dateKey(DAY));
    }
    standard.forEach((column, value) -> row.add(column.name(), value));
    return row;
  }

  /** Every column but the bookkeeping, over the usual columns {@code c}. */
  public Projection day() {
    Projection row = new Projection();
    if (!calendar.isKeyedByDate()) {
      row.copy(List.of(target.surrogate()), "c");
    }
    row.add(date(), "c.[Date]").copy(storedStandard().stream().map(ColumnDef::name).toList(), "c");
    for (Column column : target.table().columns()) {
      row.add(new SqlName(column.name()), column.source().toString());
    }
    return row;
  }

  public Projection newDay() {
    return day().addAll(target.created("@LoadId"));
  }

  /** A stored day made equal to the recomputed day {@code n}. */
  public Projection recomputed() {
    return new Projection().copy(columns().stream().skip(1).map(ColumnDef::name).toList(), "n");
  }

  /** The powers of ten that it takes to count the days. */
  public List<Integer> digits() {
    long days = calendar.to().toEpochDay() - calendar.from().toEpochDay();
    return Stream.iterate(1, power -> power == 1 || power <= days, power -> power * 10).toList();
  }
}
