package dev.starsmith.generator.model;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/**
 * The days that a calendar holds from its first load.
 *
 * @param fiscalStartMonth 1 to 12
 * @param isKeyedByDate it has no surrogate key and no unknown member
 * @param hasStandardColumns or else it stores only its date, and the columns that the model
 *     declares
 */
public record Calendar(
    LocalDate from,
    LocalDate to,
    int fiscalStartMonth,
    boolean isKeyedByDate,
    String dateColumn,
    boolean hasStandardColumns) {
  /** The standard columns, of which the first is the date. */
  public static final List<String> COLUMNS =
      List.of(
          ("Date Day DayOfWeek DayName DayOfYear IsWeekend IsoWeek IsoYear Month MonthName Quarter"
                  + " Year FiscalMonth FiscalQuarter FiscalYear")
              .split(" "));

  /** Those that it stores, by their stored names. */
  public List<String> stored() {
    return Stream.concat(
            Stream.of(dateColumn), COLUMNS.stream().skip(1).filter(name -> hasStandardColumns))
        .toList();
  }
}
