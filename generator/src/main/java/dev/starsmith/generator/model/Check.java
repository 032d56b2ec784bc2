package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.UserSql;
import java.math.BigDecimal;
import java.util.List;

/**
 * A test of a table's load, made before it commits.
 *
 * @param onlyWarns a failure is logged, and the load commits
 */
public record Check(String name, Rule rule, boolean onlyWarns, Span span) {

  /** When a check fails. */
  public sealed interface Rule {}

  /** The load changes or deletes more of the live rows than a count or a percentage. */
  public record MaxChanged(BigDecimal most, boolean isPercent) implements Rule {
    @Override
    public String toString() {
      return most.stripTrailingZeros().toPlainString() + (isPercent ? "%" : "");
    }
  }

  /** A row that the load wrote meets the condition. */
  public record Never(UserSql condition) implements Rule {}

  /** The row count, or the total of one of the columns, differs from the source's. */
  public record Reconcile(List<Located> columns) implements Rule {}

  /** The query returns a row. */
  public record Query(UserSql select) implements Rule {}
}
