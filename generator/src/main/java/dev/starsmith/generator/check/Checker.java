package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.read.Diagnostics;

/** Runs every rule over a model, also one that was read with errors. */
public final class Checker {
  private Checker() {}

  public static void check(Model model, Diagnostics diagnostics) {
    check(model, diagnostics, true);
  }

  /** Only the rules without which a model has no plan. The others must not trap a warehouse. */
  public static void checkDeployed(Model model, Diagnostics diagnostics) {
    check(model, diagnostics, false);
  }

  private static void check(Model model, Diagnostics diagnostics, boolean willLoad) {
    OrderRules order = new OrderRules(model);
    NameRules names = new NameRules(model, diagnostics);
    ReferenceRules references = new ReferenceRules(model);
    for (Table table : model.tables()) {
      Findings findings = new Findings(table, diagnostics);
      if (diagnostics.isFull() || !ColumnRules.checkSize(findings)) {
        continue;
      }
      names.check(findings);
      ColumnRules.check(findings);
      references.check(findings);
      Source source = table.source();
      if (source != null) {
        SourceRules.check(findings, source, model.target());
        CheckRules.check(findings, source);
        if (source.query() != null) {
          QueryColumns.check(findings, source, source.query(), references);
        }
        if (willLoad) {
          SourceRules.checkKeptTotals(findings, source);
          order.check(findings);
        }
      }
    }
  }
}
