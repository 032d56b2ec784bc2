package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Dependencies;
import dev.starsmith.generator.model.Dependencies.Need;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.read.Diagnostics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** There must be an order in which each table loads after those that it reads. */
final class OrderRules {
  private final Dependencies dependencies;
  private final List<String> names;
  private final Set<String> inReportedCycle = new HashSet<>();

  OrderRules(Model model) {
    this.dependencies = new Dependencies(model);
    this.names = model.tables().stream().map(Table::name).toList();
  }

  void check(Findings findings) {
    Diagnostics diagnostics = findings.diagnostics();
    boolean isWhole =
        !diagnostics.isSectionUnread("dimensions")
            && !diagnostics.isSectionUnread("facts")
            && !diagnostics.isSectionUnread("staging");
    for (Located name : findings.table().rules().loadsAfter()) {
      if (isWhole && dependencies.named(name.text()).isEmpty()) {
        findings.error(
            "unknown-table",
            name.span(),
            "`after` names '" + name.text() + "', which is no table of the model",
            diagnostics.hint(name.text(), names));
      }
    }
    for (Need need : dependencies.reads(findings.table())) {
      if (!inReportedCycle.contains(need.table().name())) {
        report(findings, dependencies.cycleThrough(need));
      }
    }
  }

  private void report(Findings findings, List<Need> cycle) {
    if (cycle.isEmpty()) {
      return;
    }
    cycle.forEach(need -> inReportedCycle.add(need.table().name()));
    findings.error(
        "cycle",
        cycle.get(0).span(),
        "it is in a cycle, so no table can load first: "
            + cycle.stream().map(OrderRules::describe).collect(Collectors.joining(", ")),
        "read that table's own source instead, or move what reads it into a table of its own");
  }

  private static String describe(Need need) {
    String verb =
        switch (need.cause()) {
          case REFERENCE -> "refers to";
          case READ -> "reads";
          case STATED -> "has `after`";
        };
    return "'" + need.table().name() + "' " + verb + " '" + need.first().name() + "'";
  }
}
