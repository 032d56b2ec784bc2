package dev.starsmith.generator.importer;

import dev.starsmith.generator.model.Source.Changes;
import java.util.regex.Pattern;

/**
 * CDC gives NULL for a computed column, so a table that is read through it needs the expression.
 */
final class ComputedColumns {
  /** A function of the source's database, which the warehouse's lacks, or text of several lines. */
  private static final Pattern LOCAL =
      Pattern.compile("\\.\\s*(\\[[^\\]]*]|\"[^\"]*\"|\\w+)\\s*\\(|\\p{Cc}");

  private ComputedColumns() {}

  /**
   * Leaves a formula only on the columns that cannot be read by name, and a type only where it can
   * stand in.
   */
  static void settle(SourceTable table) {
    if (table.key().stream().anyMatch(column -> column.formula() != null)
        && table.feeds.remove(Changes.CDC)) {
      table.remarks.add("CDC is not used, because it gives NULL for the computed key.");
    }
    boolean isCaptured =
        table.feeds.contains(Changes.CDC) && !table.feeds.contains(Changes.TEMPORAL);
    table.columns.replaceAll(
        (name, column) ->
            !isCaptured
                ? column.withFormula(null)
                : isOutOfReach(column) ? column.withType(null) : column);
    table.foreignKeys.removeIf(
        key -> table.columnsNamed(key.columns()).stream().anyMatch(ComputedColumns::isOutOfReach));
  }

  static boolean isOutOfReach(SourceColumn column) {
    String formula = column.formula();
    return formula != null && (formula.isEmpty() || LOCAL.matcher(formula).find());
  }
}
