package dev.starsmith.generator.migration;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Kept data that the new model would misread. The upgrade stops if it is still there.
 *
 * @param column null if it is the whole of these tables
 */
public record Obstacle(List<ObjectName> tables, @Nullable SqlName column, Step refusal) {

  public Step step() {
    String names = tables.stream().map(ObjectName::plain).collect(Collectors.joining(" and "));
    return new Step(
        refusal.table(),
        "on its return, " + refusal.change(),
        Step.Rating.REFUSED_WHILE_KEPT,
        refusal.note()
            + " Or drop "
            + (column == null ? names : "the column " + column.text() + " of " + names)
            + ", and its data with it.");
  }

  public String message() {
    return step().refusal();
  }
}
