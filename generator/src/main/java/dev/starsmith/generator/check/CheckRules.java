package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Check;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Source;

/** Whether a table's checks can be made. */
final class CheckRules {
  private CheckRules() {}

  static void check(Findings findings, Source source) {
    for (Column column : findings.table().keyColumns()) {
      findings.conflict(
          column.isPersonal(),
          column.span(),
          "'"
              + column.name()
              + "' is part of the key, which an erasure must keep to know the member again",
          "remove `personal`, or key the dimension by something else");
    }
    for (Check check : findings.table().rules().checks()) {
      String about = "check '" + check.name() + "' ";
      findings.conflict(
          check.name().contains(","),
          check.span(),
          about + "has a comma in its name, which separates the names that a run accepts",
          "remove it");
      if (check.rule() instanceof Check.Reconcile reconcile) {
        findings.conflict(
            source.isRemote() && source.isIncremental(),
            check.span(),
            about + "needs all rows of a remote source, and its feed copies only the changes",
            "remove the check, or `changes`");
        for (Located name : reconcile.columns()) {
          findings.conflict(
              findings.table().column(name.text()).filter(Column::isPersonal).isPresent(),
              name.span(),
              about
                  + "adds up a personal column, whose total an erasure would part from the source's",
              "leave the column out");
          findings
              .column(name, "reconcile")
              .filter(column -> !column.type().isNumber())
              .ifPresent(
                  column ->
                      findings.error(
                          "conflict",
                          name.span(),
                          about + "cannot add up '" + column.name() + "', which is no number",
                          "write `reconcile: []` to compare only the row count"));
        }
      }
    }
  }
}
